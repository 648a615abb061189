package io.serai.benchmarks.steady;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Updates, inserts and deletes orders at random keys, and keeps their number. */
final class Writer {
  static final int ROWS_PER_TRANSACTION = 40;

  /** As many are inserted. */
  private static final int DELETED = 4;

  /** Each such transaction also moves a customer, and so all of that customer's orders. */
  private static final int TRANSACTIONS_PER_MOVE = 10;

  private static final String CHANGE =
      """
      WITH given (written_by, deleted, updated, inserted, moved) AS NOT MATERIALIZED (
        SELECT ?::bigint, ?::int[], ?::int[], ?::int[], ?::int),
      deleted AS (DELETE FROM shop.orders USING given WHERE id = ANY (deleted)),
      updated AS (
        UPDATE shop.orders
        SET written_by = given.written_by, amount = random() * 1000,
            status = %s[2 + floor(random() * 8)], note = md5(random()::text), changed_at = now()
        FROM given WHERE id = ANY (updated)),
      moved AS (
        UPDATE shop.customer SET region = 'Region ' || floor(random() * 25)
        FROM given WHERE id = moved)
      INSERT INTO shop.orders
      SELECT unnest(inserted), written_by, floor(random() * %d), random() * 1000, 'open',
             md5(random()::text), now()
      FROM given
      """;

  private final Orders orders;
  private final Freshness freshness;
  private final SplittableRandom random = new SplittableRandom(1);
  private final BitSet present = new BitSet();

  Writer(Orders orders, Freshness freshness) {
    this.orders = orders;
    this.freshness = freshness;
    IntStream.range(0, orders.keys()).filter(Orders::isThereAtFirst).forEach(present::set);
  }

  void write(Pace pace) throws SQLException {
    try (Connection connection = orders.connect();
        PreparedStatement change =
            connection.prepareStatement(CHANGE.formatted(Orders.STATUSES, orders.customers()))) {
      connection.setAutoCommit(false);
      for (int number = 0; pace.awaitTurn(number); number++) {
        int[] inserted = keys(DELETED, false);
        int[] deleted = keys(DELETED, true);
        IntStream.of(deleted).forEach(present::clear);
        change.setLong(1, number);
        change.setObject(2, deleted);
        change.setObject(3, keys(ROWS_PER_TRANSACTION - 2 * DELETED, true));
        change.setObject(4, inserted);
        change.setInt(
            5, number % TRANSACTIONS_PER_MOVE == 0 ? random.nextInt(orders.customers()) : -1);
        IntStream.of(inserted).forEach(present::set);
        change.execute();
        freshness.committing();
        connection.commit();
      }
    }
  }

  private int[] keys(int count, boolean arePresent) {
    return random
        .ints(0, orders.keys())
        .filter(key -> present.get(key) == arePresent)
        .distinct()
        .limit(count)
        .toArray();
  }
}
