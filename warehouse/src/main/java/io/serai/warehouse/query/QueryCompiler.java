package io.serai.warehouse.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundChange;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.ValueNeeded;
import io.serai.sql.planner.lower.Instantiation;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.setting.SettingsState;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.usage.Reads;
import io.serai.warehouse.usage.TracedColumns;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Binds and plans the queries of one kind of statement, and keeps the work for the next run of the
 * same parsed statement in any session. A kept plan has no parameter's value in it: each run puts
 * in its own, or gets a plan to itself if the values would have changed the plan.
 *
 * @param <B> what the binder makes of the statement
 */
public final class QueryCompiler<S extends Statement, B> {
  private static final int MAX_CACHED = 1000;

  /** A plan is made again once an input has grown or shrunk by this factor. */
  private static final int DRIFT = 4;

  private final BiFunction<Binder, S, B> binding;
  private final Function<B, BoundQuery> queryOf;
  private final TracedColumns columns = new TracedColumns();
  private final Cache<S, Bound<B>> described = newCache();
  private final Cache<S, Planned<B>> plannedBeforeWrites = newCache();

  /** Kept apart, since a transaction that has written may use fewer materialized views. */
  private final Cache<S, Planned<B>> plannedAfterWrites = newCache();

  /** The statements for which deferring the parameters was tried in vain. */
  private final Cache<S, Context> plannedEachRun = newCache();

  /** All that a reusable query's meaning depends on. Catalogs are equal only if identical. */
  private record Context(
      Catalog catalog,
      List<String> searchPath,
      ZoneId zone,
      List<@Nullable Type> parameters,
      boolean answersFromViews) {
    static Context of(Execution execution) {
      SettingsState settings = execution.settings().current();
      return new Context(
          execution.catalog(),
          settings.searchPath(),
          settings.zone(),
          execution.parameters().types(),
          settings.answersFromViews());
    }

    boolean holdsFor(Execution execution) {
      SettingsState settings = execution.settings().current();
      return catalog.equals(execution.catalog())
          && searchPath.equals(settings.searchPath())
          && zone.equals(settings.zone())
          && parameters.equals(execution.parameters().types())
          && answersFromViews == settings.answersFromViews();
    }
  }

  private record Bound<B>(Context context, B result, List<Relation> inputs) {}

  @SuppressWarnings("ArrayRecordComponent") // Plans are never compared.
  private record Planned<B>(
      Bound<B> bound,
      PlanNode plan,
      Instantiation instantiation,
      long[] inputRows,
      TransactionShortcuts.Premises premises,
      Supplier<Reads> reads) {
    Ready<B> ready(PlanNode instance, Execution execution) {
      execution.objects().trace().reads(reads);
      return new Ready<>(bound.result(), instance);
    }
  }

  /** A query whose inputs can be read in its transaction's snapshot. */
  public record Ready<B>(B bound, PlanNode plan) {
    /** Sends its rows, and counts them. */
    public long run(Execution execution, BatchSink sink) {
      long[] count = {0};
      TransactionFeed.run(
          plan,
          execution,
          new BatchSink() {
            @Override
            public void accept(Batch rows) {
              execution.cancellation().check();
              for (int row = 0; row < rows.size(); row++) {
                count[0] += rows.weight(row);
              }
              sink.accept(rows);
            }

            @Override
            public boolean isSatisfied() {
              return sink.isSatisfied();
            }
          });
      return count[0];
    }
  }

  public QueryCompiler(BiFunction<Binder, S, B> binding, Function<B, BoundQuery> queryOf) {
    this.binding = binding;
    this.queryOf = queryOf;
  }

  /** Binds a statement that is being described. */
  public B bind(S statement, Execution execution) {
    Bound<B> bound = described.getIfPresent(statement);
    if (bound == null || !bound.context().holdsFor(execution)) {
      bound = bindAnew(statement, execution.binder(), execution);
      described.put(statement, bound);
    }
    return bound.result();
  }

  /** Waits until the statement's inputs can be read, and plans it for what they hold then. */
  public Ready<B> ready(S statement, Execution execution) {
    Ready<B> ready = prepare(statement, execution);
    queryOf.apply(ready.bound()).notices().forEach(execution::notice);
    return ready;
  }

  private Ready<B> prepare(S statement, Execution execution) {
    Planned<B> earlier = planned(execution).getIfPresent(statement);
    Bound<B> bound = earlier == null ? null : earlier.bound();
    ReadGate gate = new ReadGate(execution);
    do {
      if (bound == null || !bound.context().holdsFor(execution)) {
        bound = bindToRun(statement, execution);
      }
    } while (!gate.admits(bound.inputs()));
    if (earlier != null && earlier.bound().context().holdsFor(execution)) {
      if (!hasDrifted(earlier.inputRows(), rowCounts(bound, execution))
          && earlier.premises().holdFor(execution)) {
        return withValues(statement, earlier, execution);
      }
      // Another session may be planning the shared tree.
      bound = bindToRun(statement, execution);
    }
    Planned<B> fresh;
    try {
      fresh = plan(bound, execution);
    } catch (ValueNeeded e) {
      planEachRun(statement, execution);
      return forThisRun(statement, execution);
    }
    if (!queryOf.apply(bound.result()).reusable()) {
      return fresh.ready(fresh.plan(), execution);
    }
    planned(execution).put(statement, fresh);
    return withValues(statement, fresh, execution);
  }

  private Ready<B> withValues(S statement, Planned<B> kept, Execution execution) {
    List<Value> values = Objects.requireNonNull(execution.parameters().values());
    try {
      return kept.ready(kept.instantiation().with(values), execution);
    } catch (ValueNeeded e) {
      return forThisRun(statement, execution);
    }
  }

  private Ready<B> forThisRun(S statement, Execution execution) {
    Planned<B> planned = plan(bindAnew(statement, execution.binder(), execution), execution);
    return planned.ready(planned.plan(), execution);
  }

  /** Defers the parameters if that leaves a reusable query. */
  private Bound<B> bindToRun(S statement, Execution execution) {
    if (!execution.parameters().types().isEmpty()
        && !Context.of(execution).equals(plannedEachRun.getIfPresent(statement))) {
      Bound<B> deferred = bindDeferred(statement, execution);
      if (deferred != null && queryOf.apply(deferred.result()).reusable()) {
        return deferred;
      }
      planEachRun(statement, execution);
    }
    return bindAnew(statement, execution.binder(), execution);
  }

  /** Null if it fails, since only binding with the values tells whether there is an error. */
  private @Nullable Bound<B> bindDeferred(S statement, Execution execution) {
    try {
      return bindAnew(statement, execution.deferringBinder(), execution);
    } catch (ValueNeeded | SeraiException e) {
      return null;
    }
  }

  private void planEachRun(S statement, Execution execution) {
    planned(execution).invalidate(statement);
    plannedEachRun.put(statement, Context.of(execution));
  }

  private Planned<B> plan(Bound<B> bound, Execution execution) {
    execution.engine().queriesPlanned().increment();
    TransactionShortcuts shortcuts =
        new TransactionShortcuts(execution, queryOf.apply(bound.result()));
    PlanNode plan = shortcuts.plan().root();
    String text = execution.objects().trace().text();
    Supplier<Reads> reads = Suppliers.memoize(() -> reads(bound, plan, text));
    return new Planned<>(
        bound,
        plan,
        new Instantiation(plan),
        rowCounts(bound, execution),
        shortcuts.premises(),
        reads);
  }

  private Reads reads(Bound<B> bound, PlanNode plan, String text) {
    BoundQuery query = queryOf.apply(bound.result());
    return Reads.of(
        query,
        columns.of(query, text, bound.context().searchPath(), bound.context().catalog()),
        TransactionFeed.scannedBy(plan),
        bound.inputs(),
        bound.result() instanceof BoundChange change ? change.table().id() : null,
        bound.context().catalog());
  }

  private Cache<S, Planned<B>> planned(Execution execution) {
    return execution.transaction().hasWrites() ? plannedAfterWrites : plannedBeforeWrites;
  }

  private Bound<B> bindAnew(S statement, Binder binder, Execution execution) {
    B result = binding.apply(binder, statement);
    List<Relation> inputs =
        Relations.upstream(execution.catalog(), queryOf.apply(result).relations());
    return new Bound<>(Context.of(execution), result, inputs);
  }

  private long[] rowCounts(Bound<B> bound, Execution execution) {
    long[] counts = new long[bound.inputs().size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = execution.transaction().storedRows(bound.inputs().get(i));
    }
    return counts;
  }

  private static boolean hasDrifted(long[] before, long[] now) {
    for (int i = 0; i < before.length; i++) {
      if (Math.max(before[i], now[i]) > DRIFT * Math.min(before[i], now[i]) + Batch.TARGET_ROWS) {
        return true;
      }
    }
    return false;
  }

  /** Statements are found by identity, and what is kept for one goes with it. */
  private static <K, V> Cache<K, V> newCache() {
    return Caffeine.newBuilder()
        .weakKeys()
        .softValues()
        .maximumSize(MAX_CACHED)
        .executor(Runnable::run)
        .build();
  }
}
