package io.serai.acceptance.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One of sqllogictest's select files: statements that make and fill tables, and then queries. */
record LogicScript(List<String> definitions, List<String> inserts, List<Check> checks) {
  private static final Pattern ORDER = Pattern.compile("ORDER BY [0-9, ]+$");

  /**
   * A query and what it must give.
   *
   * @param sort {@code nosort}, {@code rowsort} or {@code valuesort}
   * @param expected a line for each value, or one with their number and their hash
   */
  record Check(String sql, int columns, String sort, List<String> expected) {
    /** Its ORDER BY, which has only ordinals and so also suits a view of it. */
    String order() {
      Matcher order = ORDER.matcher(sql);
      return order.find() ? order.group() : "";
    }

    /** What a query gives, in the form of {@link #expected}. */
    List<String> run(Connection connection, String query) throws SQLException {
      List<String> rows = new ArrayList<>();
      try (Statement statement = connection.createStatement();
          ResultSet result = statement.executeQuery(query)) {
        while (result.next()) {
          StringBuilder row = new StringBuilder();
          for (int i = 1; i <= columns; i++) {
            row.append(Objects.requireNonNullElse(result.getString(i), "NULL")).append('\n');
          }
          rows.add(row.toString());
        }
      }
      Stream<String> unsorted =
          (sort.equals("rowsort") ? rows.stream().sorted() : rows.stream()).flatMap(String::lines);
      List<String> values = (sort.equals("valuesort") ? unsorted.sorted() : unsorted).toList();
      boolean isHashed = expected.size() == 1 && expected.get(0).contains(" values hashing to ");
      return isHashed ? List.of(values.size() + " values hashing to " + hash(values)) : values;
    }

    @SuppressWarnings("deprecation") // The files hold MD5 hashes.
    private static String hash(List<String> values) {
      return Hashing.md5().hashString(String.join("\n", values) + "\n", UTF_8).toString();
    }
  }

  static LogicScript read(String name) throws IOException {
    LogicScript script = new LogicScript(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    String text = Resources.toString(Resources.getResource("test/" + name + ".test"), UTF_8);
    for (String entry : text.split("\n{2,}", -1)) {
      script.add(entry.lines().filter(line -> !line.matches("#.*|hash-threshold.*")).toList());
    }
    return script;
  }

  private void add(List<String> lines) {
    if (lines.isEmpty()) {
      return;
    }
    String[] head = lines.get(0).split(" ", -1);
    if (head[0].equals("statement")) {
      String sql = String.join("\n", lines.subList(1, lines.size()));
      (sql.startsWith("INSERT") ? inserts : definitions).add(sql);
      return;
    }
    int divider = lines.indexOf("----");
    checks.add(
        new Check(
            String.join("\n", lines.subList(1, divider)),
            head[1].length(),
            head[2],
            lines.subList(divider + 1, lines.size())));
  }
}
