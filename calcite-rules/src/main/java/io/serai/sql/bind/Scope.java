package io.serai.sql.bind;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression can see.
 *
 * @param outer of the enclosing query or WITH clause
 * @param columns what an unqualified name is looked up in
 */
record Scope(
    @Nullable Scope outer, List<Range> ranges, Columns columns, Map<String, CommonTable> tables) {
  static final Columns NO_COLUMNS = new Columns.Listed(List.of(), true);
  static final Scope NONE = new Scope(null, List.of(), NO_COLUMNS, Map.of());

  /** A query that WITH has named, with what each use adds to the statement's size and depth. */
  record CommonTable(Rows rows, long cost, int height) {}

  Scope inner(List<Range> innerRanges, Columns innerColumns) {
    return new Scope(this, innerRanges, innerColumns, Map.of());
  }

  /** For a clause that has no FROM of its own. */
  Scope inner() {
    return inner(List.of(), NO_COLUMNS);
  }

  @Nullable CommonTable table(String name) {
    CommonTable table = tables.get(name);
    return table != null || outer == null ? table : outer.table(name);
  }

  Field field(QualifiedName name) {
    List<String> qualifier = name.parts().subList(0, name.parts().size() - 1);
    Columns candidates =
        qualifier.isEmpty() ? columns : range(qualifier, name.position()).columns();
    List<Field> found = candidates.named(name.name());
    if (found.size() > 1) {
      throw SqlState.AMBIGUOUS_COLUMN
          .error("column reference \"" + name.name() + "\" is ambiguous")
          .at(name.position());
    }
    if (found.isEmpty()) {
      throw missing(name, candidates).at(name.position());
    }
    return found.get(0);
  }

  Range range(List<String> qualifier, int position) {
    List<String> parts = SearchPath.withinDatabase(qualifier, position);
    String table = parts.get(parts.size() - 1);
    List<Range> found = rangesOf(parts);
    if (found.size() > 1) {
      throw SqlState.AMBIGUOUS_ALIAS
          .error("table reference \"" + table + "\" is ambiguous")
          .at(position);
    }
    if (found.isEmpty()) {
      throw anyOuter(scope -> !scope.rangesOf(parts).isEmpty())
          ? correlated(table).at(position)
          : SqlState.UNDEFINED_TABLE
              .error("missing FROM-clause entry for table \"" + table + "\"")
              .at(position);
    }
    return found.get(0);
  }

  /** Whether a name is that of a table and of no column, so that it means the whole row. */
  boolean namesOnlyTable(QualifiedName name) {
    Predicate<Scope> hasColumn = scope -> !scope.columns.named(name.name()).isEmpty();
    Predicate<Scope> hasTable = scope -> !scope.rangesOf(name.parts()).isEmpty();
    return name.parts().size() == 1
        && !hasColumn.test(this)
        && !anyOuter(hasColumn)
        && (hasTable.test(this) || anyOuter(hasTable));
  }

  private List<Range> rangesOf(List<String> qualifier) {
    return ranges.stream().filter(range -> range.answersTo(qualifier)).toList();
  }

  private boolean anyOuter(Predicate<Scope> test) {
    return outer != null && (test.test(outer) || outer.anyOuter(test));
  }

  private SeraiException missing(QualifiedName name, Columns candidates) {
    boolean bare = name.parts().size() == 1;
    if (bare && anyOuter(scope -> !scope.columns.named(name.name()).isEmpty())) {
      return correlated(name.name());
    }

    SeraiException error =
        SqlState.UNDEFINED_COLUMN.error(
            "column " + (bare ? "\"" + name + "\"" : name) + " does not exist");
    return candidates.all().stream()
        .filter(field -> field.name().equalsIgnoreCase(name.name()))
        .findFirst()
        .map(field -> error.hint("Perhaps you meant " + Quoting.name(field.name()) + "."))
        .orElse(error);
  }

  private static SeraiException correlated(String name) {
    return SeraiException.unsupported("a correlated subquery")
        .detail("\"" + name + "\" belongs to an enclosing query.")
        .hint("Write it as a join, or with IN.");
  }
}
