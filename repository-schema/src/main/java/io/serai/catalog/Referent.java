package io.serai.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something in a catalog that a person can speak of. It is held by id wherever it has one, so that
 * a rename changes nothing.
 *
 * @param id the object's or, for a part of a relation, that relation's
 * @param number a column's
 * @param name of what has no id; empty for a primary key, whose name may follow its table's
 */
public record Referent(Kind kind, long id, int number, String schema, String name) {
  /** A source counts as its schema. */
  public enum Kind {
    RELATION,
    COLUMN,
    CONSTRAINT,
    INDEX,
    KEY_INDEX,
    SINK,
    PATHWAY,
    SCHEMA,
    TYPE
  }

  public static Referent of(Relation relation) {
    return withId(Kind.RELATION, relation.id());
  }

  public static Referent of(Relation relation, Attribute column) {
    return new Referent(Kind.COLUMN, relation.id(), column.number(), "", "");
  }

  public static Referent of(Relation table, Constraint constraint) {
    boolean isPrimary = constraint instanceof Constraint.Key key && key.primary();
    return new Referent(Kind.CONSTRAINT, table.id(), 0, "", isPrimary ? "" : constraint.name());
  }

  public static Referent of(Index index) {
    return index.isUnique()
        ? new Referent(
            Kind.KEY_INDEX, index.relation(), 0, "", index.isPrimaryKey() ? "" : index.name())
        : withId(Kind.INDEX, index.id());
  }

  public static Referent of(Sink sink) {
    return withId(Kind.SINK, sink.id());
  }

  public static Referent of(StoredPathway pathway) {
    return withId(Kind.PATHWAY, pathway.id());
  }

  public static Referent of(EnumType type) {
    return type(type.schema(), type.name());
  }

  public static Referent type(String schema, String name) {
    return new Referent(Kind.TYPE, 0, 0, schema, name);
  }

  public static Referent schema(String name) {
    return new Referent(Kind.SCHEMA, 0, 0, name, "");
  }

  private static Referent withId(Kind kind, long id) {
    return new Referent(kind, id, 0, "", "");
  }

  /** The same thing after a change of the catalog; null if it is gone. */
  @Nullable Referent following(Catalog before, Catalog after) {
    Relation relation = after.relation(id);
    boolean stays =
        switch (kind) {
          case RELATION -> relation != null;
          case COLUMN -> relation != null && relation.numbered(number) != null;
          case CONSTRAINT, KEY_INDEX ->
              relation != null
                  && (name.isEmpty()
                      ? !relation.key().isEmpty()
                      : constraints(relation).stream().anyMatch(it -> it.name().equals(name)));
          case INDEX -> after.indexes().stream().anyMatch(it -> it.id() == id);
          case SINK -> after.sinks().withId(id) != null;
          case PATHWAY -> after.pathways().all().stream().anyMatch(it -> it.id() == id);
          case SCHEMA -> after.schema(schema) != null;
          case TYPE -> after.enums().find(schema, name) != null;
        };
    return stays
        ? this
        : renamedConstraint(constraints(before.relation(id)), constraints(relation));
  }

  /** A constraint has no id, so it counts as renamed if its like has come as it went. */
  private @Nullable Referent renamedConstraint(
      List<? extends Constraint> before, List<? extends Constraint> after) {
    return after.stream()
        .filter(it -> !before.contains(it) && before.contains(it.withName(name)))
        .map(it -> new Referent(kind, id, 0, "", it.name()))
        .findFirst()
        .orElse(null);
  }

  private static List<? extends Constraint> constraints(@Nullable Relation relation) {
    if (relation instanceof LocalTable table) {
      return table.constraints();
    }
    return relation instanceof MirroredTable mirror ? mirror.checks() : List.of();
  }
}
