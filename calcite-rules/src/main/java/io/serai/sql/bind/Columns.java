package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The columns of an item of a FROM clause. */
sealed interface Columns {
  /** In the order of {@code *}. */
  List<Field> all();

  List<Field> named(String name);

  /** Whether a {@code *} in stored text will give the same columns. If not, they are listed. */
  boolean keepsStar();

  /** Columns that are known only by their names in a list. */
  record Listed(List<Field> all, boolean keepsStar) implements Columns {
    @Override
    public List<Field> named(String name) {
      return all.stream().filter(field -> field.name().equals(name)).toList();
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
  record OfRelation(Catalog catalog, Relation relation, Map<Integer, Field> byId, boolean keepsStar)
      implements Columns {
    @Override
    public List<Field> all() {
      return List.copyOf(byId.values());
    }

    @Override
    public List<Field> named(String name) {
      Attribute column = catalog.resolve(relation, name);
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
    public boolean keepsStar() {
      return merged.all().isEmpty() && left.keepsStar() && right.keepsStar();
    }
  }
}
