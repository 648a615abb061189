package io.serai.warehouse.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.bind.Lookup;
import io.serai.sql.syntax.Expression.Literal;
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

  private final QueryCompiler<Query, Select.Bound> compiler;
  private final Cache<Object, Shape> byShape =
      Caffeine.newBuilder().maximumSize(MAX_SHAPES).executor(Runnable::run).build();

  /** A query with parameters, and the run that has their values. */
  record Shared(Query query, Select.Bound bound, Execution execution) {}

  private record Verdict(Select.Bound bound, boolean hasIndex) {}

  SharedLookups(QueryCompiler<Query, Select.Bound> compiler) {
    this.compiler = compiler;
  }

  Shape shapeOf(Lookup lookup) {
    return byShape.get(lookup.shape(), first -> new Shape(lookup));
  }

  /** All the lookups that differ only in their keys. */
  final class Shape {
    private final Lookup first;
    private final Query query;
    private final Execution.Parameters declared;
    private volatile @Nullable Verdict latest;

    private Shape(Lookup first) {
      this.first = first;
      this.query = first.withParameters();
      this.declared = new Execution.Parameters(first.declaredTypes(), null);
    }

    Query query() {
      return query;
    }

    /** Null if the lookup of these keys must be planned as it is written. */
    @Nullable Shared share(List<Literal> keys, Execution execution) {
      if (!execution.parameters().types().isEmpty()) {
        return null;
      }
      try {
        Select.Bound bound = compiler.bind(query, execution.with(declared));
        Verdict verdict = latest;
        if (verdict == null || !verdict.bound().equals(bound)) {
          verdict = new Verdict(bound, hasIndex(first, bound.query(), execution.catalog()));
          latest = verdict;
        }
        List<Type> types = bound.query().parameterTypes();
        List<Value> values = verdict.hasIndex() ? Lookup.values(keys, types) : null;
        return values == null
            ? null
            : new Shared(query, bound, execution.with(new Execution.Parameters(types, values)));
      } catch (SeraiException refused) {
        // The written query fails too, and its error points into its own text.
        return null;
      }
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
