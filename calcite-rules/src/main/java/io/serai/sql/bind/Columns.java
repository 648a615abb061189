package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of an item of a FROM clause. */
sealed interface Columns {
  /** In the order of {@code *}. */
  List<Field> all();

  List<Field> named(String name);

  /** Those that were called so, for a name that no column has. */
  default List<Field> formerlyNamed(String name) {
    return List.of();
  }

  /**
   * Those that have a name but are no part of {@code *}: a connector's own, and the stand-ins for
   * what is gone.
   */
  default List<Field> hidden() {
    return List.of();
  }

  /** Whether a {@code *} in stored text will give the same columns. If not, they are listed. */
  boolean keepsStar();

  /** Columns that are known only by their names in a list. */
  record Listed(List<Field> all, List<Field> hidden, boolean keepsStar) implements Columns {
    Listed(List<Field> all, boolean keepsStar) {
      this(all, List.of(), keepsStar);
    }

    @Override
    public List<Field> named(String name) {
      return Stream.concat(all.stream(), hidden.stream())
          .filter(field -> field.name().equals(name))
          .toList();
    }
  }

  /** The one column of a function, for which the function's alias stands too. */
  record OfValue(Columns column) implements Columns {
    @Override
    public List<Field> all() {
      return column.all();
    }

    @Override
    public List<Field> named(String name) {
      return column.named(name);
    }

    @Override
    public boolean keepsStar() {
      return true;
    }
  }

  /** A relation's columns, whose names lead to their ids through the catalog's pathway. */
  record OfRelation(Catalog catalog, Relation relation, Map<Integer, Field> byId)
      implements Columns {
    @Override
    public List<Field> all() {
      return fields(true);
    }

    @Override
    public List<Field> hidden() {
      return fields(false);
    }

    @Override
    public List<Field> named(String name) {
      return fieldOf(catalog.resolve(relation, name));
    }

    @Override
    public List<Field> formerlyNamed(String name) {
      return fieldOf(catalog.resolveAlias(relation, name));
    }

    @Override
    public boolean keepsStar() {
      return true;
    }

    private List<Field> fields(boolean starred) {
      return relation.columns().stream()
          .filter(column -> relation.isStarred(column) == starred)
          .map(column -> Objects.requireNonNull(byId.get(column.id())))
          .toList();
    }

    private List<Field> fieldOf(@Nullable Attribute column) {
      return column == null ? List.of() : List.of(Objects.requireNonNull(byId.get(column.id())));
    }
  }

  /**
   * The columns of a join.
   *
   * @param merged those of USING, each of which hides the column of its name on either side
   */
  record Joined(Columns left, Columns right, Listed merged) implements Columns {
    @Override
    public List<Field> all() {
      List<Field> all = new ArrayList<>(left.all());
      all.addAll(right.all());
      all.removeIf(field -> !merged.named(field.name()).isEmpty());
      all.addAll(0, merged.all());
      return all;
    }

    @Override
    public List<Field> named(String name) {
      List<Field> found = new ArrayList<>(merged.named(name));
      if (found.isEmpty()) {
        found.addAll(left.named(name));
        found.addAll(right.named(name));
      }
      return found;
    }

    @Override
    public List<Field> formerlyNamed(String name) {
      return Stream.concat(left.formerlyNamed(name).stream(), right.formerlyNamed(name).stream())
          .map(field -> merged.named(field.name()).stream().findFirst().orElse(field))
          .distinct()
          .toList();
    }

    @Override
    public boolean keepsStar() {
      return merged.all().isEmpty() && left.keepsStar() && right.keepsStar();
    }
  }
}
