package io.serai.benchmarks.streams;

import io.serai.core.source.SourceTable;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Accounts and their payments, three times over, each time in a shape that is hard in its own way.
 *
 * @param events about how many changes each shape's stream has
 */
record Payments(int events) implements GeneratedWorkload {
  private static final int EVENTS_AN_ACCOUNT = 20;
  private static final int REGIONS = 50;
  private static final int SHOPS = 1000;
  private static final int MAX_CENTS = 1_000_000;
  private static final String KEY_PREFIX =
      "https://accounts.example/tenants/0f8fad5b-d9cb-469f-a165-70867728950e/regions/europe-west/customers/retail/";

  enum Shape {
    /** Payers and shops follow Zipf's law. One event in ten deletes a payment. */
    SKEW,
    /** Accounts have keys of 110 bytes or more, which differ only at the end. Deletes as above. */
    TEXT,
    /** After a tenth of the stream, each event updates a payment or, one in twenty, an account. */
    UPDATES;

    String prefix() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static List<View> views() {
    return Arrays.stream(Shape.values())
        .flatMap(
            shape ->
                View.listedIn("payments.sql", sql -> sql.replace("@", shape.prefix())).stream())
        .toList();
  }

  @Override
  public List<SourceTable> tables() {
    List<SourceTable> tables = new ArrayList<>();
    for (Shape shape : Shape.values()) {
      String of = shape.prefix() + "_";
      Type key = shape == Shape.TEXT ? Type.TEXT : Type.BIGINT;
      tables.add(
          Recording.table(of + "accounts", true, of + "account", key, of + "region", Type.INTEGER));
      tables.add(
          Recording.table(
              of + "payments",
              true,
              of + "payment",
              Type.BIGINT,
              of + "payer",
              key,
              of + "shop",
              Type.INTEGER,
              of + "amount",
              Type.numeric(12, 2)));
    }
    return tables;
  }

  @Override
  public boolean onlyInserts() {
    return false;
  }

  @Override
  public Changes changes() {
    Recording stream = new Recording(tables());
    int table = 0;
    for (Shape shape : Shape.values()) {
      new Bank(shape, stream, table++, table++, events / EVENTS_AN_ACCOUNT).run(events);
    }
    return stream;
  }

  @Override
  public String toString() {
    return "Payments with " + events + " changes";
  }

  private static final class Bank {
    private record Payment(long id, int payer, int shop, int row) {}

    private final SplittableRandom random = new SplittableRandom(2);
    private final Shape shape;
    private final Recording stream;
    private final int accountTable;
    private final int paymentTable;
    private final int[] accountRows;
    private final List<Payment> payments = new ArrayList<>();

    Bank(Shape shape, Recording stream, int accountTable, int paymentTable, int accounts) {
      this.shape = shape;
      this.stream = stream;
      this.accountTable = accountTable;
      this.paymentTable = paymentTable;
      this.accountRows = new int[accounts];
    }

    void run(int events) {
      Arrays.setAll(
          accountRows, id -> stream.insert(accountTable, key(id), random.nextInt(REGIONS)));
      for (int event = 0; event < events; event++) {
        if (shape == Shape.UPDATES && event >= events / 10) {
          update();
          // An update is two changes.
          event++;
        } else if (shape != Shape.UPDATES && event % 10 == 9) {
          Collections.swap(payments, random.nextInt(payments.size()), payments.size() - 1);
          stream.delete(paymentTable, payments.remove(payments.size() - 1).row());
        } else {
          int payer = oneOf(accountRows.length);
          int shop = oneOf(SHOPS);
          int row = stream.insert(paymentTable, event, key(payer), shop, random.nextInt(MAX_CENTS));
          payments.add(new Payment(event, payer, shop, row));
        }
      }
    }

    /** A payment gets another amount and, one time in four, another shop. */
    private void update() {
      if (random.nextInt(20) == 0) {
        int id = oneOf(accountRows.length);
        accountRows[id] =
            stream.update(accountTable, accountRows[id], key(id), random.nextInt(REGIONS));
        return;
      }
      int at = random.nextInt(payments.size());
      Payment old = payments.get(at);
      int shop = random.nextInt(4) == 0 ? oneOf(SHOPS) : old.shop();
      int row =
          stream.update(
              paymentTable, old.row(), old.id(), key(old.payer()), shop, random.nextInt(MAX_CENTS));
      payments.set(at, new Payment(old.id(), old.payer(), shop, row));
    }

    /** Under skew, the n-th has a chance of about 1/n of the first's. */
    private int oneOf(int count) {
      return shape == Shape.SKEW
          ? (int) Math.pow(count + 1, random.nextDouble()) - 1
          : random.nextInt(count);
    }

    /** Numbers are scattered, so that neither order nor neighbourhood helps. */
    private Object key(int account) {
      long number = account * 2_654_435_761L % (1L << 32);
      return shape == Shape.TEXT ? KEY_PREFIX + (1000 + number) : (Object) number;
    }
  }
}
