package io.serai.warehouse.keep;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.IndexNames;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.ProfileFormat;
import io.serai.catalog.Source;
import io.serai.core.column.Batch;
import io.serai.core.error.Outcomes;
import io.serai.core.remote.TableProfile;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Statistics;
import io.serai.core.value.Value;
import io.serai.maintenance.timeline.UnkeptChanges;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Engine;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What sources last said of their tables' sizes and indexes. Any thread may use it. */
public final class Profiles {
  /** For a table of which nothing is known: large enough that a plan would rather not scan it. */
  private static final long GUESSED_ROWS = 100_000;

  /** A column with distinct values in more than this share of its rows gains them as it grows. */
  private static final double MANY_VALUES = 0.1;

  private final Map<Long, Map<Long, TableProfile>> bySource = new ConcurrentHashMap<>();

  /** By table, the rows that it has gained since its source was asked. */
  private final Map<Long, Long> growth = new ConcurrentHashMap<>();

  public static String fact(long source) {
    return "source." + source + ".profile";
  }

  public void recover(Catalog catalog, Contents contents) {
    for (Source source : catalog.sources()) {
      String stored = contents.fact(fact(source.id()));
      if (stored != null) {
        bySource.put(source.id(), ProfileFormat.read(stored));
      }
    }
  }

  /** Takes a source's new estimates, and returns once a restart would plan by them too. */
  public void put(long source, Map<Long, TableProfile> profiles, Engine engine) {
    growth.keySet().removeAll(profiles.keySet());
    if (profiles.equals(bySource.put(source, profiles))) {
      return;
    }
    String text = ProfileFormat.write(profiles);
    Outcomes.await(
        engine
            .maintainer()
            .submit(
                changes -> {
                  if (engine.catalogOf(changes).source(source) != null) {
                    changes.putFact(fact(source), text);
                  }
                }));
  }

  /** Stores how the tables have grown, so that a restart plans for their present sizes. */
  public void storeGrowth(Engine engine) {
    bySource.forEach(
        (source, asked) -> {
          Map<Long, TableProfile> now = new HashMap<>(asked);
          now.replaceAll(this::grown);
          put(source, now, engine);
        });
  }

  /** Passes changes on, and counts their rows, so that sizes are known without asking again. */
  public UnkeptChanges counting(long source, UnkeptChanges changes) {
    return new UnkeptChanges() {
      @Override
      public void rows(long table, long transaction, List<Integer> columnIds, Batch rows) {
        growth.merge(table, Arrays.stream(rows.weights(), 0, rows.size()).sum(), Long::sum);
        changes.rows(table, transaction, columnIds, rows);
      }

      @Override
      public void addColumn(long table, int columnId, Value fill) {
        changes.addColumn(table, columnId, fill);
      }

      @Override
      public void truncate(long table, long transaction) {
        TableProfile asked = asked(source, table);
        growth.put(table, asked == null ? 0 : -asked.rows());
        changes.truncate(table, transaction);
      }

      @Override
      public void lose(long table, long transaction) {
        changes.lose(table, transaction);
      }
    };
  }

  public void forget(long source) {
    bySource.remove(source);
  }

  public @Nullable TableProfile of(MirroredTable table) {
    TableProfile asked = asked(table.source(), table.id());
    return asked == null ? null : grown(table.id(), asked);
  }

  /** How many rows each relation has, by id. */
  public Map<Long, Long> sizes(Collection<Long> relations, Catalog catalog, Contents contents) {
    Map<Long, Long> sizes = new HashMap<>();
    for (long id : relations) {
      MirroredTable unkept = Unkept.table(id, catalog);
      TableProfile profile = unkept == null ? null : of(unkept);
      TableVersion stored = contents.table(id);
      sizes.put(id, profile != null ? profile.rows() : stored == null ? 0 : stored.rowCount());
    }
    return sizes;
  }

  /** From the stored rows, or else from the source, for a table that is not copied. */
  public Statistics statistics(long relation, Catalog catalog, Contents contents) {
    MirroredTable unkept = Unkept.table(relation, catalog);
    TableProfile profile = unkept == null ? null : of(unkept);
    if (unkept != null && profile != null) {
      return statistics(unkept, profile);
    }
    TableVersion stored = contents.table(relation);
    // A table that is about to lose its copy still has it while its views are planned.
    if (unkept != null && (stored == null || stored.rowCount() == 0)) {
      return new Statistics(GUESSED_ROWS, Map.of());
    }
    return stored == null ? Statistics.EMPTY : stored.statistics();
  }

  /** The column ids of a table's key and of each index at its source, as far as they are chosen. */
  public List<List<Integer>> indexes(MirroredTable table) {
    TableProfile profile = of(table);
    Stream<List<Integer>> known =
        profile == null ? Stream.empty() : profile.indexes().stream().map(it -> leading(it, table));
    return Stream.concat(Stream.of(table.layout().key()), known)
        .filter(index -> !index.isEmpty())
        .distinct()
        .toList();
  }

  /**
   * The same for a query's plan. None passes for a primary key, whose conditions a plan would not
   * test again, since a source may send more rows than were sought.
   */
  public List<Index> asIndexes(MirroredTable table) {
    return indexes(table).stream()
        .map(
            ids ->
                new Index(
                    Long.MAX_VALUE,
                    IndexNames.spell(
                        table.name(),
                        ids.stream().map(id -> table.column(id).name()).collect(joining("_")),
                        "at_source"),
                    table.id(),
                    ids.stream().map(IndexKey::ascending).toList()))
        .toList();
  }

  private @Nullable TableProfile asked(long source, long table) {
    return bySource.getOrDefault(source, Map.of()).get(table);
  }

  private TableProfile grown(long table, TableProfile asked) {
    long rows = Math.max(0, asked.rows() + growth.getOrDefault(table, 0L));
    if (rows == asked.rows()) {
      return asked;
    }
    double factor = rows / Math.max(1.0, (double) asked.rows());
    return new TableProfile(
        rows,
        (long) (asked.bytes() * factor),
        Map.copyOf(
            Maps.transformValues(
                asked.columns(),
                it ->
                    new TableProfile.OfColumn(
                        it.distinct() > MANY_VALUES * asked.rows()
                            ? it.distinct() * factor
                            : Math.min(it.distinct(), (double) rows),
                        it.nullFraction(),
                        it.width()))),
        asked.indexes());
  }

  private static List<Integer> leading(List<Integer> numbers, MirroredTable table) {
    return numbers.stream()
        .map(table::numbered)
        .takeWhile(column -> column != null && column.isStored() && column.type().hasOrder())
        .map(column -> requireNonNull(column).id())
        .toList();
  }

  private static Statistics statistics(MirroredTable table, TableProfile profile) {
    Map<Integer, Statistics.OfColumn> columns = new HashMap<>();
    for (Attribute column : table.columns()) {
      TableProfile.OfColumn known = profile.columns().get(column.number());
      if (known != null) {
        columns.put(
            column.id(),
            new Statistics.OfColumn(known.distinct(), known.nullFraction(), null, null));
      }
    }
    return new Statistics(profile.rows(), columns);
  }
}
