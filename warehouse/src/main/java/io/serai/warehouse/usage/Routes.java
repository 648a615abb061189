package io.serai.warehouse.usage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.catalog.repository.Topic.Line;
import io.serai.core.error.Outcomes;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.QualifiedName;
import io.serai.warehouse.RouteLog;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.repository.Addenda;
import io.serai.warehouse.repository.ProcessLines;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The running routes that are no source's or sink's, as ETL processes. */
public final class Routes {
  private final Engine engine;
  private final Loads loads;
  private final Set<Entry> running = ConcurrentHashMap.newKeySet();
  private final Map<Long, String> names = new ConcurrentHashMap<>();
  private Set<Line> written = Set.of();

  Routes(Engine engine, Loads loads) {
    this.engine = engine;
    this.loads = loads;
  }

  public RouteLog add(String name, RouteLog.End from, List<RouteLog.End> to) {
    // The catalog's ids are positive.
    long id = -1 - (Hashing.farmHashFingerprint64().hashString(name, UTF_8).asLong() >>> 16);
    Entry entry = new Entry(id, name, from, to);
    names.put(id, name);
    running.add(entry);
    return entry;
  }

  /** By id, of those that have run since the warehouse opened. */
  Map<Long, String> names() {
    return names;
  }

  void clear() {
    running.clear();
  }

  /** Brings their descriptions up to date. Only the writer calls it. */
  void describe() {
    Set<Line> now = new HashSet<>();
    running.forEach(entry -> now.addAll(entry.lines(engine.catalog())));
    if (!now.equals(written)) {
      Outcomes.await(
          engine.maintainer().submit(engine.shared(Addenda.class).replace(written, now)));
      written = now;
    }
  }

  private static @Nullable Relation find(String name, Catalog catalog) {
    try {
      QualifiedName parsed = Parser.name(name);
      String schema = requireNonNullElse(parsed.schema(), Catalog.DEFAULT_SCHEMA);
      return catalog.resolve(schema, parsed.name());
    } catch (SeraiException malformed) {
      return null;
    }
  }

  private final class Entry implements RouteLog {
    private final long id;
    private final String name;
    private final End from;
    private final List<End> to;

    Entry(long id, String name, End from, List<End> to) {
      this.id = id;
      this.name = name;
      this.from = from;
      this.to = List.copyOf(to);
    }

    @Override
    public void count(String relation, Instant start, long rows, SqlState outcome) {
      Relation found = find(relation, engine.catalog());
      Load.Kind kind = found instanceof View ? Load.Kind.DELIVERY : Load.Kind.STREAM;
      Load load = Load.of(id, kind, found == null ? null : found.id(), start, rows);
      loads.add(outcome == SqlState.SUCCESSFUL_COMPLETION ? load : load.failed(outcome));
    }

    @Override
    public void close() {
      running.remove(this);
    }

    List<Line> lines(Catalog catalog) {
      ProcessLines process = new ProcessLines(id, name, "route", null);
      describe(from, catalog, process::from);
      to.forEach(end -> describe(end, catalog, process::to));
      return process.lines();
    }

    private static void describe(End end, Catalog catalog, BiConsumer<String, String> out) {
      Relation relation = end.isRelation() ? find(end.name(), catalog) : null;
      if (relation == null) {
        out.accept(end.isRelation() ? "table" : "endpoint", end.name());
      } else {
        out.accept(relation.kind(), relation.qualifiedName());
      }
    }
  }
}
