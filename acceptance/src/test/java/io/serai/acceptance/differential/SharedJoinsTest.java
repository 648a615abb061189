package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Views that take their rows from one join, while they and the tables' columns come and go. */
class SharedJoinsTest {
  private static final int CHANGES = Boolean.getBoolean("serai.long") ? 40 : 2;
  private static final List<String> TABLES =
      List.of(
          "CREATE TABLE buyer (id int PRIMARY KEY, land text, rank int)",
          "CREATE TABLE sale (id bigint PRIMARY KEY, buyer int, day int, note text)",
          "CREATE TABLE line (id int PRIMARY KEY, sale int, price numeric, amount int, extra int)");
  private static final String JOIN =
      " FROM line l JOIN sale s ON s.id = l.sale JOIN buyer b ON b.id = s.buyer ";
  private static final List<String> VIEWS =
      List.of(
          "SELECT land, sum(price)" + JOIN + "GROUP BY 1",
          "SELECT count(*)" + JOIN,
          "SELECT day, min(amount), max(amount)" + JOIN + "WHERE land = 'a long name 1' GROUP BY 1",
          "SELECT l.id, land, price FROM buyer b, line l, sale s WHERE s.buyer = b.id AND l.sale = s.id AND day > 1",
          "SELECT rank, sum(amount * price), count(note)"
              + JOIN
              + "WHERE day <> rank OR note IS NULL GROUP BY 1",
          "SELECT s.id, 12 / amount AS part" + JOIN + "WHERE rank < 2 AND 6 / (day + 1) > 1",
          "SELECT note, count(DISTINCT b.id)" + JOIN + "WHERE s.id < 6 GROUP BY 1",
          "SELECT l.id, amount" + JOIN + "WHERE land IS NULL ORDER BY amount, l.id LIMIT 3",
          "SELECT day" + JOIN + "WHERE rank = 0 EXCEPT ALL SELECT day" + JOIN + "WHERE rank = 1",
          "SELECT o.id, t.n FROM buyer o JOIN (SELECT rank, count(*) AS n"
              + JOIN
              + "GROUP BY 1) t ON t.rank = o.id",
          "SELECT count(*)" + JOIN,
          "SELECT sum(extra)" + JOIN);

  private final Random random = new Random(1);

  @ParameterizedTest
  @EnumSource(names = {"LOCAL", "MIRRORED"})
  void viewsAgreeAsTheyComeAndGo(Twins.Tables tables) throws SQLException {
    try (Twins twins = new Twins(tables, TABLES)) {
      for (int i = 0; i < VIEWS.size(); i++) {
        twins.createView("v" + i, VIEWS.get(i), Twins.Match.BY_VALUE);
        twins.commit(changes());
      }
      assertThat(twins.plan("MAINTENANCE v7")).contains("shared join");
      change(twins, "once all are made");

      twins.commit(List.of("UPDATE line SET extra = id"));
      twins.assertViewsAgree("with another column's values");
      twins.forget("v11");
      twins.commit(List.of("ALTER TABLE line DROP COLUMN extra"));
      change(twins, "without a column that one of them used");

      twins.commit(List.of("ALTER TABLE line ADD COLUMN extra int DEFAULT 7"));
      twins.replaceView(
          "v4", "SELECT extra, sum(price)" + JOIN + "GROUP BY 1", Twins.Match.BY_VALUE);
      twins.commit(
          List.of("ALTER TABLE sale RENAME day TO week", "ALTER TABLE sale RENAME week TO day"));
      change(twins, "with a new column");

      twins.forget("v4");
      twins.commit(List.of("ALTER TABLE line ALTER extra TYPE text"));
      change(twins, "after a change of type");

      for (int i : List.of(0, 1, 3, 5, 6, 8, 9)) {
        twins.dropView("v" + i);
        twins.commit(changes());
      }
      change(twins, "when few are left");
    }
  }

  private void change(Twins twins, String when) throws SQLException {
    for (int i = 0; i < CHANGES; i++) {
      twins.commit(changes());
      twins.assertViewsAgree(when);
    }
  }

  /** Replaces a few rows of each table. */
  private List<String> changes() {
    List<String> changes = new ArrayList<>();
    replace(
        changes,
        "buyer (id, land, rank)",
        4,
        () -> or("'a long name " + random.nextInt(2) + "'") + ", " + number(3));
    replace(
        changes,
        "sale (id, buyer, day, note)",
        8,
        () -> number(4) + ", " + number(4) + ", " + or("'n" + random.nextInt(2) + "'"));
    replace(
        changes,
        "line (id, sale, price, amount)",
        24,
        () -> number(8) + ", " + or(random.nextInt(90) + ".5") + ", " + number(9));
    return changes;
  }

  private void replace(List<String> changes, String target, int ids, Supplier<String> values) {
    int first = random.nextInt(ids);
    int end = first + ids / 4;
    changes.add(
        "DELETE FROM %s WHERE id BETWEEN %d AND %d"
            .formatted(target.substring(0, target.indexOf(' ')), first, end));
    changes.add(
        IntStream.range(first, end)
            .mapToObj(id -> "(" + id + ", " + values.get() + ")")
            .collect(Collectors.joining(", ", "INSERT INTO " + target + " VALUES ", "")));
  }

  private String number(int bound) {
    return or(Integer.toString(random.nextInt(bound)));
  }

  /** The value, or now and then NULL. */
  private String or(String value) {
    return random.nextInt(8) == 0 ? "NULL" : value;
  }
}
