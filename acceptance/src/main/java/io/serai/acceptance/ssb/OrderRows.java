package io.serai.acceptance.ssb;

import static io.serai.acceptance.ssb.DimensionRows.pick;
import static io.serai.acceptance.ssb.DimensionRows.words;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Writes the lines of one order, given the sizes of the dimensions. */
record OrderRows(int customers, int suppliers, int parts) {
  /** The days from 1992-01-01 to 1998-08-02. */
  private static final int ORDER_DAYS = 2406;

  private static final int[] DATE_KEYS =
      IntStream.range(0, DimensionRows.DAYS).map(DimensionRows::dateKey).toArray();
  private static final List<String> PRIORITIES =
      words("1-URGENT,2-HIGH,3-MEDIUM,4-NOT SPECIFIED,5-LOW");
  private static final List<String> SHIP_MODES = words("AIR,FOB,MAIL,RAIL,REG AIR,SHIP,TRUCK");

  void write(int key, SplittableRandom random, Lines out) {
    // Counts the keys that are no multiple of 3.
    int buyer = random.nextInt(customers - customers / 3);
    int day = random.nextInt(ORDER_DAYS);
    String priority = pick(PRIORITIES, random);
    Item[] items = new Item[random.nextInt(1, 8)];
    int total = 0;
    for (int i = 0; i < items.length; i++) {
      Item item =
          new Item(
              random.nextInt(parts) + 1,
              random.nextInt(1, 51),
              random.nextInt(11),
              random.nextInt(9));
      items[i] = item;
      total += item.revenue() * (100 + item.tax) / 100;
    }
    for (int i = 0; i < items.length; i++) {
      Item item = items[i];
      out.add(key)
          .add(i + 1)
          .add(buyer + buyer / 2 + 1)
          .add(item.part)
          .add(random.nextInt(suppliers) + 1)
          .add(DATE_KEYS[day])
          .add(priority)
          .add(0)
          .add(item.quantity)
          .add(item.price() * item.quantity)
          .add(total)
          .add(item.discount)
          .add(item.revenue())
          .add(6 * item.price() / 10)
          .add(item.tax)
          .add(DATE_KEYS[day + random.nextInt(30, 91)])
          .add(pick(SHIP_MODES, random))
          .end();
    }
  }

  private record Item(int part, int quantity, int discount, int tax) {
    int price() {
      return 90_000 + part / 10 % 20_001 + 100 * (part % 1000);
    }

    int revenue() {
      return price() * quantity * (100 - discount) / 100;
    }
  }
}
