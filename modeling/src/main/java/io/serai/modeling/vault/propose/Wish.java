package io.serai.modeling.vault.propose;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Relation;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.OptionItem;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One item of an option, such as {@code customer(email, phone) AS contact}.
 *
 * @param schema empty for every table of that name
 * @param table empty for every table, which only an excluded column allows
 * @param name what follows AS; empty if nothing does
 */
public record Wish(Topic topic, String schema, String table, List<String> columns, String name) {
  /** The options that are lists, each with the form of its items. */
  public enum Topic {
    TABLES("table"),
    EXCLUDE_TABLES("table"),
    EXCLUDE_COLUMNS("table.column"),
    BUSINESS_KEYS("table(column, …)"),
    /** Tables with one name for their hub share it. */
    HUBS("table AS hub"),
    /** The name follows the default one, unless it starts with {@code sat_} or {@code lsat_}. */
    SATELLITES("table(column, …) AS name"),
    /** By a foreign key's columns, or without any for a many-to-many table. */
    LINK_NAMES("table(column, …) AS name"),
    COLUMN_NAMES("table(column) AS name");

    private final String form;

    Topic(String form) {
      this.form = form;
    }

    private SeraiException misfit(String detail) {
      return SqlState.INVALID_PARAMETER_VALUE
          .error("invalid value for option \"" + Overrides.spelling(this) + "\"")
          .detail(detail)
          .hint("Write a list whose items have the form " + form + ".");
    }
  }

  public Wish {
    columns = List.copyOf(columns);
  }

  static List<Wish> parse(Topic topic, String text) {
    List<OptionItem> items;
    try {
      items = Parser.optionItems(text);
    } catch (SeraiException e) {
      throw topic.misfit("The list has a " + e.problem().message() + ".");
    }
    return items.stream().map(item -> of(topic, item)).toList();
  }

  private static Wish of(Topic topic, OptionItem item) {
    List<String> parts = new ArrayList<>(item.name().parts());
    List<String> columns = item.columns();
    if (topic == Topic.EXCLUDE_COLUMNS && columns.isEmpty()) {
      columns = List.of(parts.remove(parts.size() - 1));
    }
    if (parts.size() > 2) {
      throw topic.misfit("The name " + item.name() + " has too many parts.");
    }
    parts.addAll(0, Collections.nCopies(2 - parts.size(), ""));
    Wish wish = new Wish(topic, parts.get(0), parts.get(1), columns, item.alias());
    if (!wish.hasItsForm()) {
      throw topic.misfit("The item " + wish + " has another form.");
    }
    return wish;
  }

  private boolean hasItsForm() {
    return switch (topic) {
      case TABLES, EXCLUDE_TABLES -> columns.isEmpty() && name.isEmpty();
      case EXCLUDE_COLUMNS, BUSINESS_KEYS -> !columns.isEmpty() && name.isEmpty();
      case HUBS -> columns.isEmpty() && !name.isEmpty();
      case SATELLITES -> !columns.isEmpty() && !name.isEmpty();
      case LINK_NAMES -> !name.isEmpty();
      case COLUMN_NAMES -> columns.size() == 1 && !name.isEmpty();
    };
  }

  /** Whether it names the table. */
  public boolean concerns(Relation relation) {
    return (table.isEmpty() || table.equals(relation.name()))
        && (schema.isEmpty() || schema.equals(relation.schema()));
  }

  /** The error for an item that cannot be met. */
  SeraiException refusal(SqlState state, String message) {
    return state
        .error(message)
        .detail("Option %s has %s.".formatted(Overrides.spelling(topic), this));
  }

  /** As an option has it. */
  @Override
  public String toString() {
    String list = columns.stream().map(Quoting::name).collect(joining(", "));
    if (table.isEmpty()) {
      return list;
    }
    return (schema.isEmpty() ? Quoting.name(table) : Quoting.name(schema, table))
        + (columns.isEmpty() ? "" : "(" + list + ")")
        + (name.isEmpty() ? "" : " AS " + Quoting.name(name));
  }
}
