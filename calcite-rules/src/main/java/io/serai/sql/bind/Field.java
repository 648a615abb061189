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
 */
record Field(
    String table,
    String name,
    Expr.Input input,
    Type type,
    List<Integer> key,
    @Nullable SeraiException unreadable) {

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
    return new Field(table, name, input, wider, key, unreadable);
  }

  Field renamed(String newName) {
    return new Field(table, newName, input, type, key, unreadable);
  }

  /** SQL for the column that no other column can capture. */
  String sql() {
    String column = table.isEmpty() ? Quoting.name(name) : Quoting.name(table, name);
    return type.equals(input.type()) ? column : "CAST(" + column + " AS " + type + ")";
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
