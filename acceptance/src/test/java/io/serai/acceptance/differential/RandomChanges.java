package io.serai.acceptance.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Statements that never fail, and keep the tables small. */
final class RandomChanges {
  private final Dice dice;
  private final List<Table> tables;

  RandomChanges(Dice dice) {
    this(dice, Table.ALL);
  }

  RandomChanges(Dice dice, List<Table> tables) {
    this.tables = tables;
    this.dice = dice;
  }

  List<String> transaction() {
    return dice.several(1, 8, () -> change(dice.pick(tables)));
  }

  /** Some rows for every table. */
  List<String> firstRows() {
    return tables.stream()
        .flatMap(table -> dice.several(3, 7, () -> insert(table)).stream())
        .toList();
  }

  String index() {
    Table table = dice.pick(tables);
    List<Column> keys = dice.several(1, 2, () -> dice.pick(table.columns()));
    return "CREATE INDEX ON %s (%s)"
        .formatted(
            table.name(),
            keys.stream()
                .distinct()
                .map(key -> key.sql() + RandomLimits.direction(dice))
                .collect(Collectors.joining(", ")));
  }

  private String change(Table table) {
    if (dice.oneIn(80)) {
      return dice.pick("TRUNCATE ", "DELETE FROM ") + table.name();
    }
    return switch (dice.below(10)) {
      case 0, 1 -> "DELETE FROM %s WHERE %s".formatted(table.name(), someRows(table));
      case 2, 3 -> update(table);
      case 4 -> table.keyColumns() == 0 ? update(table) : changeKey(table);
      default -> insert(table);
    };
  }

  private String insert(Table table) {
    List<String> values = table.declared().stream().map(this::value).toList();
    String row = "(" + String.join(", ", values) + ")";
    if (table.keyColumns() == 0) {
      return "INSERT INTO %s VALUES %s"
          .formatted(table.name(), dice.oneIn(3) ? row + ", " + row : row);
    }
    List<String> sameKey = new ArrayList<>();
    table.key().forEach(column -> sameKey.add(column + " = " + values.get(sameKey.size())));
    return "DELETE FROM %1$s WHERE %2$s; INSERT INTO %1$s VALUES %3$s"
        .formatted(table.name(), String.join(" AND ", sameKey), row);
  }

  private String update(Table table) {
    Table.Declared column =
        dice.pick(table.declared().subList(table.keyColumns(), table.declared().size()));
    return "UPDATE %s SET %s = %s WHERE %s"
        .formatted(table.name(), column.name(), value(column), someRows(table));
  }

  private String changeKey(Table table) {
    List<String> keys = Family.INTEGER.literals();
    return "DELETE FROM %1$s WHERE %2$s = %3$s; UPDATE %1$s SET %2$s = %3$s WHERE %2$s = %4$s"
        .formatted(table.name(), table.key().get(0), dice.pick(keys), dice.pick(keys));
  }

  private String someRows(Table table) {
    Table.Declared column = dice.pick(table.declared());
    return column.name()
        + (dice.oneIn(5) ? " IS NULL" : " = " + dice.pick(column.family().literals()));
  }

  private String value(Table.Declared column) {
    return column.takesNull() && dice.oneIn(6) ? "NULL" : dice.pick(column.family().literals());
  }
}
