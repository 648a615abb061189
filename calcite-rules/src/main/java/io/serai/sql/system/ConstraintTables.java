package io.serai.sql.system;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.serai.catalog.Catalog;
import io.serai.catalog.Constraint;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Referent;
import io.serai.catalog.Relation;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code pg_constraint}, and the text of what it lists. */
public final class ConstraintTables {
  private static final Function<Catalog, Listing<Entry>> LISTINGS =
      Listing.cached(ConstraintTables::list);

  /**
   * A constraint.
   *
   * @param parent the table that it refers to, if it is a foreign key
   */
  private record Entry(long oid, Relation table, Constraint constraint, @Nullable Relation parent) {
    char kind() {
      if (constraint instanceof Constraint.Key key) {
        return key.primary() ? 'p' : 'u';
      }
      return parent == null ? 'c' : 'f';
    }

    <T> T ofReference(Function<Constraint.Reference, T> property, T otherwise) {
      return constraint instanceof Constraint.Reference it ? property.apply(it) : otherwise;
    }
  }

  private ConstraintTables() {}

  static Map<String, TableRows<?>> all() {
    return Map.of(
        "pg_constraint",
        TableRows.of(state -> LISTINGS.apply(state.catalog()).all())
            .with("oid", Entry::oid)
            .with("conname", it -> it.constraint().name())
            .looksUp("connamespace", (state, it) -> state.schemaOid(it.table().schema()))
            .with("contype", Entry::kind)
            .with("convalidated", it -> it.constraint().valid())
            .with("conrelid", it -> Oids.of(it.table().id()))
            .looksUp("conindid", (state, it) -> index(it, state.catalog()))
            .with("confrelid", it -> it.parent() == null ? 0 : Oids.of(it.parent().id()))
            .with("confupdtype", it -> it.ofReference(key -> code(key.onUpdate()), ' '))
            .with("confdeltype", it -> it.ofReference(key -> code(key.onDelete()), ' '))
            .with("confmatchtype", it -> it.ofReference(key -> 's', ' '))
            .with("connoinherit", it -> it.kind() != 'c')
            .with(
                "conkey",
                it -> it.constraint().columns().isEmpty() ? null : it.constraint().columns())
            .with(
                "confkey",
                it ->
                    it.constraint() instanceof Constraint.Reference key
                        ? key.key().referenced()
                        : null)
            .with(
                "conbin",
                it ->
                    it.constraint() instanceof Constraint.Check check
                        ? check.condition().sql()
                        : null));
  }

  /** A source's table shows only its primary key, and the checks that were declared here. */
  public static List<Constraint> of(Relation relation, Catalog catalog) {
    if (relation instanceof LocalTable table) {
      return table.constraints();
    }
    List<Integer> key = relation.key().stream().map(id -> relation.column(id).number()).toList();
    List<Constraint> all = new ArrayList<>();
    if (!key.isEmpty()) {
      all.add(new Constraint.Key(catalog.indexesOf(relation).get(0).name(), key, true));
    }
    if (relation instanceof MirroredTable mirror) {
      all.addAll(mirror.checks());
    }
    return all;
  }

  /**
   * A constraint as CREATE TABLE takes it.
   *
   * @param spelling gives a table's name in SQL
   */
  public static String definition(
      Constraint constraint, Relation table, Catalog catalog, Function<Relation, String> spelling) {
    String columns = names(table, constraint.columns());
    if (constraint instanceof Constraint.Key key) {
      return (key.primary() ? "PRIMARY KEY " : "UNIQUE ") + columns;
    }
    String validity = constraint.valid() ? "" : " NOT VALID";
    if (constraint instanceof Constraint.Check check) {
      return "CHECK (" + check.condition().sql() + ")" + validity;
    }
    Constraint.Reference reference = (Constraint.Reference) constraint;
    Relation parent = requireNonNull(catalog.relation(reference.parent()));
    return "FOREIGN KEY %s REFERENCES %s%s%s%s%s"
        .formatted(
            columns,
            spelling.apply(parent),
            names(parent, reference.key().referenced()),
            clause("UPDATE", reference.onUpdate()),
            clause("DELETE", reference.onDelete()),
            validity);
  }

  static @Nullable String definition(long oid, SystemState state) {
    Entry entry = LISTINGS.apply(state.catalog()).get(oid);
    return entry == null
        ? null
        : definition(
            entry.constraint(),
            entry.table(),
            state.catalog(),
            parent ->
                state.classes().spell(requireNonNull(state.classes().get(Oids.of(parent.id())))));
  }

  /** By their OIDs. */
  static Map<Long, Referent> referents(Catalog catalog) {
    return LISTINGS
        .apply(catalog)
        .all()
        .collect(Collectors.toMap(Entry::oid, it -> Referent.of(it.table(), it.constraint())));
  }

  private static Listing<Entry> list(Catalog catalog) {
    Listing<Entry> all = new Listing<>();
    for (Relation table : catalog.relations()) {
      for (Constraint constraint : of(table, catalog)) {
        long oid =
            constraint instanceof Constraint.Key key && key.primary()
                ? Oids.ofPrimaryKey(Oids.of(table.id()))
                : Oids.ofName(table.id() + " " + constraint.name(), all.oids());
        Relation parent =
            constraint instanceof Constraint.Reference it ? catalog.relation(it.parent()) : null;
        all.add(oid, table.schema(), constraint.name(), new Entry(oid, table, constraint, parent));
      }
    }
    return all;
  }

  /** A key's own, or that of the key which a foreign key refers to. */
  private static long index(Entry entry, Catalog catalog) {
    Relation indexed = entry.parent() == null ? entry.table() : entry.parent();
    List<Integer> referenced = entry.ofReference(it -> it.key().referenced(), List.of());
    for (Constraint constraint : of(indexed, catalog)) {
      if (constraint instanceof Constraint.Key key
          && (key.equals(entry.constraint()) || key.isOn(referenced))) {
        return Oids.of(requireNonNull(catalog.resolveIndex(indexed.schema(), key.name())));
      }
    }
    return 0;
  }

  private static char code(Constraint.Reaction reaction) {
    return switch (reaction) {
      case NO_ACTION -> 'a';
      case RESTRICT -> 'r';
      case CASCADE -> 'c';
      case SET_NULL -> 'n';
      case SET_DEFAULT -> 'd';
    };
  }

  private static String clause(String event, Constraint.Reaction reaction) {
    return reaction == Constraint.Reaction.NO_ACTION ? "" : " ON " + event + " " + reaction.sql();
  }

  private static String names(Relation table, List<Integer> numbers) {
    return numbers.stream()
        .map(number -> Quoting.name(requireNonNull(table.numbered(number)).name()))
        .collect(joining(", ", "(", ")"));
  }
}
