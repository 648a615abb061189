package io.serai.warehouse.keep;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.table.ForeignKey;
import io.serai.sql.planner.Promises;
import io.serai.sql.planner.Promises.Reference;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A view's option that names the columns which never change, as {@code table.column, …}. */
public final class Immutable {
  public static final String OPTION = "immutable";

  private Immutable() {}

  /** Refuses a name that is no column of a source's table which the view reads. */
  public static void check(View view, Catalog catalog) {
    for (QualifiedName name : names(view)) {
      if (tablesOf(view, catalog).stream().allMatch(it -> column(name, it, catalog) == null)) {
        throw SqlState.UNDEFINED_COLUMN
            .error("option \"%s\" names %s, which the view does not read".formatted(OPTION, name))
            .hint("List columns of its sources' tables, as in 'orders.placed, customer.region'.");
      }
    }
  }

  /** Old names count as long as they are aliases. A name that has gone promises nothing. */
  static Promises promises(View view, Catalog catalog) {
    List<QualifiedName> names = names(view);
    if (names.isEmpty()) {
      return Promises.NONE;
    }
    List<MirroredTable> tables = tablesOf(view, catalog);
    Map<Long, Set<Integer>> immutable = new HashMap<>();
    List<Reference> references = new ArrayList<>();
    for (MirroredTable table : tables) {
      immutable.put(
          table.id(),
          names.stream()
              .flatMap(name -> Stream.ofNullable(column(name, table, catalog)))
              .map(Attribute::id)
              .collect(Collectors.toSet()));
      for (ForeignKey key : table.foreignKeys()) {
        tables.stream()
            .filter(it -> it.source() == table.source() && it.localId().equals(key.table()))
            .map(
                it ->
                    new Reference(
                        table.id(), ids(table, key.columns()), it.id(), ids(it, key.referenced())))
            .forEach(references::add);
      }
    }
    return new Promises(immutable, references);
  }

  private static List<QualifiedName> names(View view) {
    String list = view.options().get(OPTION);
    try {
      return list == null ? List.of() : Parser.qualifiedNames(list);
    } catch (SeraiException malformed) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("invalid value for option \"%s\": %s".formatted(OPTION, list))
          .hint("Write it as 'table.column, table.column'.")
          .causedBy(malformed);
    }
  }

  private static List<MirroredTable> tablesOf(View view, Catalog catalog) {
    return catalog.upstream(List.of(view)).stream()
        .filter(MirroredTable.class::isInstance)
        .map(MirroredTable.class::cast)
        .toList();
  }

  private static @Nullable Attribute column(
      QualifiedName name, MirroredTable table, Catalog catalog) {
    List<String> parts = name.parts();
    String tableName = name.schema();
    boolean namesTable =
        tableName != null
            && (parts.size() == 2 || (parts.size() == 3 && parts.get(0).equals(table.schema())))
            && (tableName.equals(table.name())
                || table.equals(catalog.resolveAlias(table.schema(), tableName)));
    if (!namesTable) {
      return null;
    }
    Attribute column = table.named(name.name());
    return column == null ? catalog.resolveAlias(table, name.name()) : column;
  }

  /** An excluded column gets an id that none has. */
  private static List<Integer> ids(MirroredTable table, List<Integer> numbers) {
    return numbers.stream().map(table::numbered).map(it -> it == null ? 0 : it.id()).toList();
  }
}
