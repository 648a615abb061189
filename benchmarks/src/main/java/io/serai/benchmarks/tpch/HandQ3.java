package io.serai.benchmarks.tpch;

import io.serai.routes.mysql.binlog.Rows;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;

/**
 * Q3 by hand. It adds line items up before the join, relies on the keys and on an order keeping its
 * customer, and frees nothing.
 */
final class HandQ3 implements HandLoop {
  private static final long DAY = LocalDate.of(1995, 3, 15).toEpochDay();

  // A customer's fields.
  private static final int WANTED = 2;
  private static final int FIRST_ORDER = 3;

  // An order's fields.
  private static final int REVENUE = 2;
  private static final int LINES = 3;
  private static final int PRESENT = 4;
  private static final int CUSTOMER = 5;
  private static final int NEXT_ORDER = 6;
  private static final int DATE = 7;
  private static final int PRIORITY = 8;
  private static final int STEP = 9;

  private final long building;
  private final Keyed customers = new Keyed(FIRST_ORDER + 1);
  private final Keyed orders = new Keyed(STEP + 1);
  private final IntArrayList touched = new IntArrayList();
  private final LongArrayList removed = new LongArrayList();
  private long step = 1;

  HandQ3(List<String> texts) {
    this.building = texts.indexOf("BUILDING");
  }

  @Override
  public void accept(Table table, Rows rows) {
    switch (table) {
      case CUSTOMER -> addCustomers(rows.columns(), rows.weights());
      case ORDERS -> addOrders(rows.columns(), rows.weights());
      default -> addLines(rows.columns(), rows.weights());
    }
  }

  @Override
  public void finish(LongArrayList changes) {
    changes.addAll(removed);
    for (int i = 0; i < touched.size(); i++) {
      send(touched.getInt(i), 1, changes);
    }
    removed.clear();
    touched.clear();
    step++;
  }

  @Override
  public int width() {
    return 4;
  }

  @Override
  public List<Object> values(long[] row) {
    return List.of(row[0], BigDecimal.valueOf(row[1], 4), LocalDate.ofEpochDay(row[2]), row[3]);
  }

  private void addCustomers(long[][] columns, long[] weights) {
    for (int i = 0; i < weights.length; i++) {
      if (columns[1][i] == building) {
        int customer = customers.find(columns[0][i]);
        for (int order = (int) customers.words[customer + FIRST_ORDER];
            order != 0;
            order = (int) orders.words[order + NEXT_ORDER]) {
          touch(order);
        }
        customers.words[customer + WANTED] += weights[i];
      }
    }
  }

  private void addOrders(long[][] columns, long[] weights) {
    for (int i = 0; i < weights.length; i++) {
      if (columns[2][i] < DAY) {
        int order = orders.find(columns[0][i]);
        touch(order);
        long[] words = orders.words;
        if (words[order + CUSTOMER] == 0) {
          int customer = customers.find(columns[1][i]);
          words[order + CUSTOMER] = customer;
          words[order + NEXT_ORDER] = customers.words[customer + FIRST_ORDER];
          customers.words[customer + FIRST_ORDER] = order;
        }
        words[order + PRESENT] += weights[i];
        words[order + DATE] = columns[2][i];
        words[order + PRIORITY] = columns[3][i];
      }
    }
  }

  private void addLines(long[][] columns, long[] weights) {
    long[] key = columns[0];
    long[] price = columns[2];
    long[] discount = columns[3];
    long[] shipped = columns[4];
    for (int i = 0; i < weights.length; i++) {
      if (shipped[i] > DAY) {
        int order = orders.find(key[i]);
        touch(order);
        orders.words[order + REVENUE] += weights[i] * price[i] * (100 - discount[i]);
        orders.words[order + LINES] += weights[i];
      }
    }
  }

  /** Before an order's first change in a step, takes its row back. */
  private void touch(int order) {
    if (orders.words[order + STEP] != step) {
      orders.words[order + STEP] = step;
      touched.add(order);
      send(order, -1, removed);
    }
  }

  private void send(int order, int weight, LongArrayList changes) {
    long[] words = orders.words;
    if (words[order + LINES] > 0
        && words[order + PRESENT] > 0
        && customers.words[(int) words[order + CUSTOMER] + WANTED] > 0) {
      changes.add(words[order]);
      changes.add(words[order + REVENUE]);
      changes.add(words[order + DATE]);
      changes.add(words[order + PRIORITY]);
      changes.add(weight);
    }
  }

  /** Rows in one array, each with its key and the next of its bucket first. Near keys stay near. */
  private static final class Keyed {
    private final int width;
    long[] words;
    private int[] buckets = new int[1024];
    private int end;

    Keyed(int width) {
      this.width = width;
      this.words = new long[width * buckets.length / 2];
      this.end = width;
    }

    /** Where a key's row starts, which is never 0. A new one is added. */
    int find(long key) {
      int at = buckets[bucket(key)];
      while (at != 0 && words[at] != key) {
        at = (int) words[at + 1];
      }
      return at != 0 ? at : add(key);
    }

    private int add(long key) {
      if (end == words.length) {
        words = Arrays.copyOf(words, 2 * end);
        buckets = new int[2 * buckets.length];
        for (int at = width; at < end; at += width) {
          link(at);
        }
      }
      words[end] = key;
      link(end);
      end += width;
      return end - width;
    }

    private void link(int at) {
      words[at + 1] = buckets[bucket(words[at])];
      buckets[bucket(words[at])] = at;
    }

    private int bucket(long key) {
      return (int) (key + (key >>> 16)) & buckets.length - 1;
    }
  }
}
