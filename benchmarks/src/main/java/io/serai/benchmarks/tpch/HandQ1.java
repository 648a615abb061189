package io.serai.benchmarks.tpch;

import io.serai.routes.mysql.binlog.Rows;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.List;

/** Q1 by hand, with a row of totals for each pair of codes. */
final class HandQ1 implements HandLoop {
  private static final long LAST_DAY = LocalDate.of(1998, 12, 1).minusDays(90).toEpochDay();
  private static final int CODES = 8;
  private static final int TOTALS = 6;
  private static final int COUNT = 5;

  private final List<String> texts;
  private final long[] totals = new long[CODES * CODES * TOTALS];
  private final long[] sent = new long[totals.length];

  HandQ1(List<String> texts) {
    this.texts = texts;
  }

  @Override
  public void accept(Table table, Rows rows) {
    long[] quantity = rows.columns()[2];
    long[] price = rows.columns()[3];
    long[] discount = rows.columns()[4];
    long[] tax = rows.columns()[5];
    long[] flag = rows.columns()[6];
    long[] status = rows.columns()[7];
    long[] shipped = rows.columns()[8];
    long[] weights = rows.weights();
    for (int i = 0; i < weights.length; i++) {
      if (shipped[i] <= LAST_DAY) {
        int at = (int) (flag[i] * CODES + status[i]) * TOTALS;
        long weight = weights[i];
        long discounted = weight * price[i] * (100 - discount[i]);
        totals[at] += weight * quantity[i];
        totals[at + 1] += weight * price[i];
        totals[at + 2] += discounted;
        totals[at + 3] += discounted * (100 + tax[i]);
        totals[at + 4] += weight * discount[i];
        totals[at + COUNT] += weight;
      }
    }
  }

  @Override
  public void finish(LongArrayList changes) {
    send(sent, -1, changes);
    send(totals, 1, changes);
    System.arraycopy(totals, 0, sent, 0, totals.length);
  }

  @Override
  public int width() {
    return 1 + TOTALS;
  }

  @Override
  public List<Object> values(long[] row) {
    BigDecimal count = BigDecimal.valueOf(row[1 + COUNT]);
    return List.of(
        texts.get((int) row[0] / CODES),
        texts.get((int) row[0] % CODES),
        BigDecimal.valueOf(row[1], 2),
        BigDecimal.valueOf(row[2], 2),
        BigDecimal.valueOf(row[3], 4),
        BigDecimal.valueOf(row[4], 6),
        BigDecimal.valueOf(row[1], 2).divide(count, MathContext.DECIMAL128),
        BigDecimal.valueOf(row[2], 2).divide(count, MathContext.DECIMAL128),
        BigDecimal.valueOf(row[5], 2).divide(count, MathContext.DECIMAL128),
        count);
  }

  private static void send(long[] groups, int weight, LongArrayList changes) {
    for (int at = 0; at < groups.length; at += TOTALS) {
      if (groups[at + COUNT] != 0) {
        changes.add(at / TOTALS);
        changes.addElements(changes.size(), groups, at, TOTALS);
        changes.add(weight);
      }
    }
  }
}
