package io.serai.acceptance.vault.evolve;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Draws statements for a few tables. Each has the key {@code id}, or that and {@code part}. */
final class RandomChanges {
  private static final List<String> TYPES =
      List.of("smallint", "int", "bigint", "numeric(8,2)", "numeric(9,0)", "text", "varchar(12)");
  private static final List<String> COLUMNS = List.of("a", "b", "c", "d", "load_ts");
  private static final List<String> TABLES = List.of("t1", "t2", "t3", "t4");
  private static final int KEYS = 6;

  private final Random random;
  private final Estate estate;
  private final Map<String, Supplier<String>> kinds = new TreeMap<>();
  private int nextValue = 100;

  RandomChanges(Random random, Estate estate) {
    this.random = random;
    this.estate = estate;
    kinds.put(
        "create",
        () ->
            "CREATE TABLE %s (id int PRIMARY KEY, part int NOT NULL DEFAULT 1, %s int)"
                .formatted(any(TABLES), any(COLUMNS)));
    kinds.put("drop", () -> "DROP TABLE " + any(TABLES) + " CASCADE");
    kinds.put("rename table", () -> alter("RENAME TO " + any(TABLES)));
    kinds.put(
        "swap tables",
        () ->
            "ALTER TABLE %1$s RENAME TO x; ALTER TABLE %2$s RENAME TO %1$s; ALTER TABLE x RENAME TO %2$s"
                .formatted(any(TABLES), any(TABLES)));
    kinds.put("add", () -> alter("ADD " + any(COLUMNS) + " " + any(TYPES)));
    kinds.put(
        "add default", () -> alter("ADD %s %s DEFAULT 3".formatted(any(COLUMNS), any(TYPES))));
    kinds.put("delete", () -> alter("DROP " + any(COLUMNS)));
    kinds.put("rename", () -> alter("RENAME %s TO %s".formatted(any(COLUMNS), any(COLUMNS))));
    kinds.put("retype", () -> retype(any(COLUMNS), ""));
    kinds.put("rewrite", () -> retype(any(COLUMNS), " + 1"));
    kinds.put("retype key", () -> retype("id", ""));
    kinds.put(
        "refer",
        () ->
            alter(
                "ADD FOREIGN KEY (%s) REFERENCES %s"
                    .formatted(any(List.of("id", "part")), any(TABLES))));
    kinds.put("unrefer", () -> dropConstraint('f', ""));
    kinds.put("drop key", () -> dropConstraint('p', ""));
    kinds.put("add key", () -> alter("ADD PRIMARY KEY (id)"));
    kinds.put(
        "change key",
        () -> dropConstraint('p', ", ADD PRIMARY KEY " + any(List.of("(id)", "(id, part)"))));
  }

  List<String> kinds() {
    return List.copyOf(kinds.keySet());
  }

  /** PostgreSQL may well refuse it. */
  String change(String kind) {
    return kinds.get(kind).get();
  }

  /** Each value that it writes is new, so that it can be looked for in the history. */
  String rows() {
    String table = any(TABLES);
    int id = 1 + random.nextInt(KEYS);
    return switch (random.nextInt(6)) {
      case 0 -> "DELETE FROM %s WHERE id::numeric = %d".formatted(table, id);
      case 1, 2 ->
          "INSERT INTO %s (id, part, %s) VALUES (%d, %d, %d)"
              .formatted(table, any(COLUMNS), id, 1 + random.nextInt(2), nextValue += 10);
      default ->
          "UPDATE %s SET %s = %d WHERE id::numeric <= %d"
              .formatted(table, any(COLUMNS), nextValue += 10, id);
    };
  }

  <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String alter(String action) {
    return "ALTER TABLE " + any(TABLES) + " " + action;
  }

  private String retype(String column, String addend) {
    String type = any(TYPES);
    return alter(
        "ALTER %1$s DROP DEFAULT, ALTER %1$s TYPE %2$s USING (%1$s::numeric%3$s)::%2$s"
            .formatted(column, type, addend));
  }

  private String dropConstraint(char kind, String more) {
    List<String> all =
        estate.inPostgres(
            """
            SELECT conrelid::regclass || ' DROP CONSTRAINT ' || conname FROM pg_constraint
            WHERE contype = '%s' AND connamespace = 'public'::regnamespace ORDER BY oid"""
                .formatted(kind));
    return "ALTER TABLE " + (all.isEmpty() ? "none" : any(all)) + " CASCADE" + more;
  }
}
