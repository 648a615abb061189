package io.serai.warehouse.keep;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.IndexNames;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.ProfileFormat;
import io.serai.catalog.Source;
import io.serai.core.error.Outcomes;
import io.serai.core.remote.TableProfile;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Statistics;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Engine;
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

  private final Map<Long, Map<Long, TableProfile>> bySource = new ConcurrentHashMap<>();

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

  public void forget(long source) {
    bySource.remove(source);
  }

  public @Nullable TableProfile of(MirroredTable table) {
    return bySource.getOrDefault(table.source(), Map.of()).get(table.id());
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
