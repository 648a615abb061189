package io.serai.benchmarks.tpch;

import io.serai.routes.mysql.binlog.Rows;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

/** Q6 by hand. */
final class HandQ6 implements HandLoop {
  private static final long FROM = LocalDate.of(1994, 1, 1).toEpochDay();
  private static final long TO = LocalDate.of(1995, 1, 1).toEpochDay();

  private long revenue;
  private long sent;
  private boolean hasSent;

  @Override
  public void accept(Table table, Rows rows) {
    long[] quantity = rows.columns()[2];
    long[] price = rows.columns()[3];
    long[] discount = rows.columns()[4];
    long[] shipped = rows.columns()[5];
    long[] weights = rows.weights();
    long sum = 0;
    for (int i = 0; i < weights.length; i++) {
      // Negative if any condition fails. Branches would be mispredicted.
      long fails =
          (shipped[i] - FROM)
              | (TO - 1 - shipped[i])
              | (discount[i] - 5)
              | (7 - discount[i])
              | (2399 - quantity[i]);
      sum += ~(fails >> 63) & price[i] * discount[i] * weights[i];
    }
    revenue += sum;
  }

  @Override
  public void finish(LongArrayList changes) {
    if (hasSent) {
      changes.add(sent);
      changes.add(-1);
    }
    changes.add(revenue);
    changes.add(1);
    sent = revenue;
    hasSent = true;
  }

  @Override
  public int width() {
    return 1;
  }

  @Override
  public List<Object> values(long[] row) {
    return List.of(BigDecimal.valueOf(row[0], 4));
  }
}
