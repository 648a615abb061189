package io.serai.acceptance.postgres;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Random transactions over tables with every kind of key. Few values make rows come back. */
final class RandomShop {
  static final String TABLES =
      """
      CREATE TABLE tick (id int PRIMARY KEY, n int); INSERT INTO tick VALUES (1, 0);
      CREATE TABLE client (id int PRIMARY KEY, name text, score numeric,
        twice numeric GENERATED ALWAYS AS (score * 2) STORED);
      CREATE TABLE code (a text, b text, v int, PRIMARY KEY (a, b));
      CREATE TABLE sale (id int PRIMARY KEY, client int REFERENCES client, a text, b text, v int,
        FOREIGN KEY (a, b) REFERENCES code);
      CREATE TABLE favourite (client int REFERENCES client, sale int REFERENCES sale, v int,
        PRIMARY KEY (client, sale));
      CREATE TABLE person (id int PRIMARY KEY, mail text, boss int REFERENCES person);
      CREATE TABLE visit (k int, v int, client int REFERENCES client)
      """;

  static final String BUSINESS_KEYS = "person(mail), visit(k)";

  private static final List<String> NUMBERS = List.of("1", "2", "3", "4");
  private static final List<String> MAYBE = List.of("1", "2", "3", "NULL");
  private static final List<String> WORDS = List.of("'a'", "'A '", "'a||a'", "''");
  private static final List<String> TEXTS = List.of("'a'", "'A '", "'a||a'", "''", "NULL");
  private static final List<String> SCORES = List.of("1.0", "1.00", "NULL");

  private record Field(String name, List<String> values) {}

  private static final Map<String, List<Field>> FIELDS =
      new TreeMap<>(
          Map.of(
              "client",
                  List.of(
                      new Field("id", NUMBERS),
                      new Field("name", TEXTS),
                      new Field("score", SCORES)),
              "code", List.of(new Field("a", WORDS), new Field("b", WORDS), new Field("v", MAYBE)),
              "sale",
                  List.of(
                      new Field("id", NUMBERS),
                      new Field("client", MAYBE),
                      new Field("a", TEXTS),
                      new Field("b", TEXTS),
                      new Field("v", MAYBE)),
              "favourite",
                  List.of(
                      new Field("client", NUMBERS),
                      new Field("sale", NUMBERS),
                      new Field("v", MAYBE)),
              "person",
                  List.of(
                      new Field("id", NUMBERS), new Field("mail", TEXTS), new Field("boss", MAYBE)),
              "visit",
                  List.of(
                      new Field("k", MAYBE), new Field("v", MAYBE), new Field("client", MAYBE))));

  private final Random random;

  RandomShop(long seed) {
    this.random = new Random(seed);
  }

  /** One that counts itself in {@code tick}. It needs a session that ignores foreign keys. */
  String transaction() {
    StringBuilder script = new StringBuilder("DO $$ BEGIN UPDATE tick SET n = n + 1;");
    for (int left = 1 + random.nextInt(6); left > 0; left--) {
      script.append(" BEGIN " + statement() + "; EXCEPTION WHEN unique_violation THEN END;");
    }
    return script + " END $$";
  }

  private String statement() {
    String table = pick(List.copyOf(FIELDS.keySet()));
    List<Field> fields = FIELDS.get(table);
    Field tested = pick(fields);
    String where = " WHERE " + tested.name() + " IS NOT DISTINCT FROM " + pick(tested.values());
    Field set = pick(fields);
    int kind = random.nextInt(100);
    if (kind < 50) {
      return "INSERT INTO %s (%s) VALUES (%s)"
          .formatted(
              table,
              fields.stream().map(Field::name).collect(joining(", ")),
              fields.stream().map(it -> pick(it.values())).collect(joining(", ")));
    }
    if (kind < 85) {
      return "UPDATE " + table + " SET " + set.name() + " = " + pick(set.values()) + where;
    }
    return kind < 99 ? "DELETE FROM " + table + where : "TRUNCATE " + table + " CASCADE";
  }

  private <T> T pick(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }
}
