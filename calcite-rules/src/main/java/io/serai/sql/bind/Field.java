package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column that a FROM clause offers.
 *
 * @param table what qualifies it in stored text; empty for a column of a query's own result
 * @param input its place among the columns of the whole FROM clause
 * @param type wider than the input's where USING has merged two columns
 * @param key the places of the columns of its table's primary key, which determine it
 * @param unreadable why a generated column cannot be computed
 * @param merged the columns that a full join's USING has merged into it, of which it is the first
 *     that is not NULL; the input then gives only their type
 */
record Field(
    String table,
    String name,
    Expr.Input input,
    Type type,
    List<Integer> key,
    @Nullable SeraiException unreadable,
    List<Field> merged) {
  Field(
      String table,
      String name,
      Expr.Input input,
      Type type,
      List<Integer> key,
      @Nullable SeraiException unreadable) {
    this(table, name, input, type, key, unreadable, List.of());
  }

  /** The column that a full join makes of two. */
  static Field merging(Field left, Field right, Type type) {
    List<Field> merged = new ArrayList<>();
    for (Field side : List.of(left, right)) {
      boolean isFlat = !side.merged.isEmpty() && side.input.type().equals(type);
      merged.addAll(isFlat ? side.merged : List.of(side.as(type)));
    }
    Expr.Input input = new Expr.Input(left.input.position(), type);
    return new Field(left.table, left.name, input, type, List.of(), null, merged);
  }

  /** The columns of some rows, which start at an offset in the FROM clause. */
  static List<Field> of(String table, List<String> names, List<Type> types, int offset) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Expr.Input input = new Expr.Input(offset + i, types.get(i));
      fields.add(new Field(table, names.get(i), input, input.type(), List.of(), null));
    }
    return fields;
  }

  Field as(Type wider) {
    return new Field(table, name, input, wider, key, unreadable, merged);
  }

  Field renamed(String newName) {
    return new Field(table, newName, input, type, key, unreadable, merged);
  }

  /** SQL for the column that no other column can capture. */
  String sql() {
    String plain = table.isEmpty() ? Quoting.name(name) : Quoting.name(table, name);
    String column = merged.isEmpty() ? plain : firstPresent();
    return type.equals(input.type()) ? column : "CAST(" + column + " AS " + type + ")";
  }

  /** Unlike COALESCE, a CASE takes the name of its last column, as this field does. */
  private String firstPresent() {
    StringBuilder text = new StringBuilder("CASE");
    for (Field part : merged.subList(0, merged.size() - 1)) {
      text.append(" WHEN ").append(part.sql()).append(" IS NOT NULL THEN ").append(part.sql());
    }
    return text + " ELSE " + merged.get(merged.size() - 1).sql() + " END";
  }

  /** A select list of the fields, in place of a star at the position. */
  static String sql(List<Field> fields, int position) {
    Set<String> list = new LinkedHashSet<>();
    for (Field field : fields) {
      if (!list.add(field.sql())) {
        throw SeraiException.unsupported("a view's * over two columns named " + field.sql())
            .hint("Give one of them another name.")
            .at(position);
      }
    }
    return String.join(", ", list);
  }
}
