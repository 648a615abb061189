package io.serai.benchmarks.interfaces;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * A CSV file of sales, numbered from 0, in which each customer has as many as any other.
 *
 * @param total the sum of their amounts
 */
record Sales(int rows, Path file, BigDecimal total) {
  static final int OF_A_CUSTOMER = 10;
  static final String COLUMNS =
      "(id int PRIMARY KEY, customer int, amount numeric(10,2), rate float8, at timestamptz,"
          + " note text)";

  private static final Instant FIRST = Instant.parse("2024-01-01T00:00:00Z");

  static Sales write(int rows, Path file) throws IOException {
    BigDecimal total = BigDecimal.ZERO;
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int id = 0; id < rows; id++) {
        Map<String, Object> row = row(id, rows);
        total = total.add((BigDecimal) row.get("amount"));
        out.write(row.values().stream().map(String::valueOf).collect(Collectors.joining(",")));
        out.write('\n');
      }
    }
    return new Sales(rows, file, total);
  }

  static Map<String, Object> row(int id, int rows) {
    SplittableRandom random = new SplittableRandom(id);
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("id", id);
    row.put("customer", id % (rows / OF_A_CUSTOMER));
    row.put("amount", BigDecimal.valueOf(random.nextInt(1_000_000), 2));
    row.put("rate", random.nextDouble());
    row.put("at", FIRST.plusSeconds(id * 7L + random.nextInt(7)).atOffset(ZoneOffset.UTC));
    row.put("note", "order " + Long.toString(random.nextLong() >>> 1, Character.MAX_RADIX));
    return row;
  }

  int customers() {
    return rows / OF_A_CUSTOMER;
  }

  /** Makes a table and fills it. */
  void copyTo(Endpoint server, String table) throws Exception {
    server.execute("CREATE TABLE " + table + " " + COLUMNS);
    server.copy(file, table, "CSV");
  }
}
