package io.serai.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** TPC-H queries without ORDER BY and LIMIT. Every engine gets the same text. */
enum Query {
  Q1,
  Q3,
  Q5,
  Q6,
  Q10,
  Q12,
  Q18;

  String sql() {
    String file = name().toLowerCase(Locale.ROOT) + ".sql";
    try {
      return Resources.toString(Resources.getResource(Query.class, file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Table> tables() {
    return Arrays.stream(Table.values()).filter(table -> mentions(table.sqlName())).toList();
  }

  /** The table's key, and the other columns that the query reads. */
  List<Field> fields(Table table) {
    return table.fields().stream()
        .filter(field -> table.key().contains(field.name()) || mentions(field.name()))
        .toList();
  }

  private boolean mentions(String name) {
    return Pattern.compile("\\b" + name + "\\b").matcher(sql()).find();
  }
}
