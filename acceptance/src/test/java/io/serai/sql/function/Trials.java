package io.serai.sql.function;

import io.serai.core.type.Type;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares calls on generated arguments with PostgreSQL's answers. */
final class Trials implements AutoCloseable {
  private static final int MAX_SHOWN = 8;

  private final Oracle oracle = new Oracle();
  private final List<String> differences = new ArrayList<>();
  private final int rowsPerCall;
  private ZoneId zone = ZoneId.of("UTC");

  /** Makes the text of an argument. */
  interface Source {
    @Nullable String next();
  }

  Trials() throws SQLException {
    this(1_000);
  }

  /** Takes how many rows each call gets in a short run. */
  Trials(int rows) throws SQLException {
    this.rowsPerCall = Boolean.getBoolean("serai.long") ? 20 * rows : rows;
  }

  Trials in(String zoneName) {
    zone = ZoneId.of(zoneName);
    return this;
  }

  /** A call whose arguments are all text. */
  void call(String name, Source... arguments) throws SQLException {
    call(name, Collections.nCopies(arguments.length, Type.TEXT), arguments);
  }

  void call(String name, List<Type> types, Source... arguments) throws SQLException {
    List<List<@Nullable String>> rows = new ArrayList<>();
    while (rows.size() < rowsPerCall) {
      List<@Nullable String> row = new ArrayList<>();
      for (Source argument : arguments) {
        row.add(argument.next());
      }
      rows.add(row);
    }
    Trial.call(name, types, zone).differences(oracle, rows, String::equals).stream()
        .sorted(Comparator.comparingInt(String::length))
        .limit(MAX_SHOWN)
        .forEach(differences::add);
  }

  /** The shortest few of each call's. */
  List<String> differences() {
    return differences;
  }

  @Override
  public void close() throws SQLException {
    oracle.close();
  }
}
