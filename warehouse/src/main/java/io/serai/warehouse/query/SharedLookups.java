package io.serai.warehouse.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.core.error.SeraiException;
import io.serai.core.value.Value;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.bind.Lookup;
import io.serai.sql.syntax.Query;
import io.serai.warehouse.statement.Execution;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets lookups in an index share a plan when their texts differ only in the keys. Planning one
 * takes ten times as long as running it.
 */
final class SharedLookups {
  private static final int MAX_SHAPES = 1000;

  private final QueryCompiler<Query, BoundQuery> compiler;
  private final Cache<Object, Query> byShape =
      Caffeine.newBuilder().maximumSize(MAX_SHAPES).executor(Runnable::run).build();

  /** A query with parameters, and the run that has their values. */
  record Shared(Query query, BoundQuery bound, Execution execution) {}

  SharedLookups(QueryCompiler<Query, BoundQuery> compiler) {
    this.compiler = compiler;
  }

  /** Null if the query must be planned as it is written. */
  @Nullable Shared find(Query written, Execution execution) {
    Lookup lookup = execution.parameters().types().isEmpty() ? Lookup.of(written) : null;
    if (lookup == null) {
      return null;
    }
    Query query = byShape.get(lookup.shape(), first -> lookup.withParameters());
    try {
      BoundQuery bound =
          compiler.bind(
              query, execution.with(new Execution.Parameters(lookup.declaredTypes(), null)));
      List<Value> values =
          hasIndex(lookup, bound, execution.catalog())
              ? lookup.values(bound.parameterTypes())
              : null;
      return values == null
          ? null
          : new Shared(
              query,
              bound,
              execution.with(new Execution.Parameters(bound.parameterTypes(), values)));
    } catch (SeraiException refused) {
      // The written query fails too, and its error points into its own text.
      return null;
    }
  }

  /** Without one, the values may decide the plan, as by matching the condition of a view. */
  private static boolean hasIndex(Lookup lookup, BoundQuery bound, Catalog catalog) {
    Relation relation =
        bound.named().size() == 1 ? catalog.relation(bound.named().iterator().next()) : null;
    return relation != null
        && catalog.indexesOf(relation).stream()
            .anyMatch(it -> lookup.compares(relation.column(it.keys().get(0).columnId()).name()));
  }
}
