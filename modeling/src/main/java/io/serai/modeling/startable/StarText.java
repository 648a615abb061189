package io.serai.modeling.startable;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.serai.catalog.View;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.FromItem;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a Startable's stored query says of its star, under today's names. */
final class StarText {
  private final Map<String, QualifiedName> tables = new LinkedHashMap<>();
  private final List<Expression> conditions = new ArrayList<>();

  private StarText() {}

  static StarText of(View startable) {
    StarText text = new StarText();
    text.read(((Query.Select) Parser.query(startable.sql()).body()).from().get(0));
    return text;
  }

  QualifiedName fact() {
    return tables.values().iterator().next();
  }

  /** The value of the option that names them. */
  String joins() {
    return conditions.stream().map(this::join).distinct().collect(joining(", "));
  }

  static String quoted(QualifiedName name) {
    return name.parts().stream().map(Quoting::name).collect(joining("."));
  }

  private void read(FromItem item) {
    if (item instanceof FromItem.Join join) {
      read(join.left());
      read(join.right());
      conditions.add(((FromItem.On) join.condition()).condition());
    } else if (item instanceof FromItem.Table table) {
      FromItem.Alias alias = table.alias();
      tables.put(alias == null ? table.name().name() : alias.name().text(), table.name());
    }
  }

  private String join(Expression condition) {
    return NamedJoins.equalities(condition).stream()
        .map(it -> column(it.left()) + " = " + column(it.right()))
        .collect(joining(" AND "));
  }

  private String column(QualifiedName name) {
    return quoted(requireNonNull(tables.get(name.schema()))) + "." + Quoting.name(name.name());
  }
}
