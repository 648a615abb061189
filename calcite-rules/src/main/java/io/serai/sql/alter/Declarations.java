package io.serai.sql.alter;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Constraint;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.Declaration;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.syntax.TableAction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What is particular to the tables that a person declares in a source. */
final class Declarations {
  private Declarations() {}

  /** SET (…) and RESET (…), whose names and values the connector checks. */
  static void setOptions(Blueprint table, TableAction.SetOptions action) {
    if (!table.isDeclared()) {
      throw SeraiException.unsupported(
              "ALTER TABLE … " + (action.set().isEmpty() ? "RESET" : "SET ("))
          .hint("Only a table that was declared in a source has options.");
    }
    action.set().forEach(option -> table.options.put(option.name().text(), option.value()));
    action.reset().forEach(name -> table.options.remove(name.text()));
  }

  /**
   * The declared table with another definition.
   *
   * @param typed the numbers of the columns whose types the statement has given
   */
  static MirroredTable applyTo(
      MirroredTable mirror, LocalTable table, Map<String, String> options, Set<Integer> typed) {
    requireLoadable(mirror, table);
    Declaration old = requireNonNull(mirror.declaration());
    Set<Integer> pinned = new TreeSet<>(old.pinned());
    pinned.addAll(typed);
    Declaration declaration =
        new Declaration(
            options,
            List.copyOf(pinned),
            old.listsColumns(),
            table.constraints(Constraint.Check.class).stream()
                .map(Constraint.Check::declared)
                .toList(),
            formerNames(mirror, table, old.formerNames()),
            old.lastColumn(),
            old.drift());
    for (Attribute column : mirror.columns()) {
      Attribute now = table.numbered(column.number());
      if (now == null) {
        declaration = declaration.without(column.number());
      } else if (!now.name().equals(column.name())) {
        declaration = declaration.withDrift(declaration.drift().withoutFormulasOn(now.number()));
      }
    }
    return new MirroredTable(
        mirror.id(),
        mirror.schema(),
        mirror.name(),
        table.columns().stream()
            .map(it -> it.withNotNull(Likeness.saysNotNull(mirror, it)))
            .toList(),
        table.key(),
        table.foreignKeys(),
        mirror.source(),
        mirror.localId(),
        mirror.unreadable(),
        mirror.loaded(),
        mirror.memo(),
        declaration,
        mirror.remarks());
  }

  /** A field of the input keeps the column that it has fed, until one is added under its name. */
  private static Map<String, Integer> formerNames(
      MirroredTable mirror, LocalTable table, Map<String, Integer> known) {
    Map<String, Integer> names = new LinkedHashMap<>(known);
    for (Attribute was : mirror.columns()) {
      Attribute is = table.numbered(was.number());
      if (is == null || !is.name().equals(was.name())) {
        names.putIfAbsent(was.name(), was.number());
      }
    }
    for (Attribute is : table.columns()) {
      if (mirror.numbered(is.number()) == null) {
        names.remove(is.name());
      } else {
        names.remove(is.name(), is.number());
      }
    }
    return names;
  }

  private static void requireLoadable(MirroredTable mirror, LocalTable table) {
    for (Attribute was : mirror.columns()) {
      Attribute is = table.numbered(was.number());
      if (!mirror.isStarred(was)
          && (is == null
              || is.id() != was.id()
              || !is.name().equals(was.name())
              || !is.type().equals(was.type()))) {
        throw SqlState.FEATURE_NOT_SUPPORTED
            .error("cannot alter column \"" + was.name() + "\"")
            .detail("The source fills it.");
      }
    }
    table.columns().forEach(column -> requireLoadable(mirror, table, column));
    for (Constraint constraint : table.constraints()) {
      if (constraint instanceof Constraint.Key key && !key.primary()) {
        throw unsupported("UNIQUE").hint("Use PRIMARY KEY.");
      }
      if (constraint instanceof Constraint.Reference reference
          && !mirror.foreignKeys().contains(reference.key())) {
        throw unsupported("a foreign key").hint("Find the rows that lack a partner with a view.");
      }
    }
  }

  private static void requireLoadable(MirroredTable mirror, LocalTable table, Attribute column) {
    Attribute was = mirror.numbered(column.number());
    if (!mirror.isStarred(column) && (was == null || mirror.isStarred(was))) {
      throw SqlState.RESERVED_NAME
          .error("unacceptable column name \"" + column.name() + "\"")
          .detail("Names that begin with an underscore are for the columns that the source fills.");
    }
    if (was == null && column.number() >= Declaration.FIRST_OWN_COLUMN) {
      throw SqlState.TOO_MANY_COLUMNS.error(
          "a source's table can have at most %s columns, counting dropped ones"
              .formatted(Declaration.FIRST_OWN_COLUMN - 1));
    }
    if (column.defaultSql() != null || table.generation(column) != null) {
      throw unsupported(column.defaultSql() != null ? "DEFAULT" : "a generated column")
          .hint("Compute the value in a view.");
    }
    Type type = column.type();
    if ((type.isArray() ? type.element() : type).kind() == Kind.ENUM) {
      throw unsupported("an enum").hint("Use text, with a CHECK that lists the labels.");
    }
  }

  private static SeraiException unsupported(String what) {
    return SeraiException.unsupported(what + " in a source's table");
  }
}
