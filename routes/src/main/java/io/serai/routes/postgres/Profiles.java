package io.serai.routes.postgres;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.primitives.Longs;
import io.serai.core.remote.TableProfile;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Estimates of the tables' sizes, from the source's catalog and statistics. */
final class Profiles {
  /**
   * As the planner does, this scales the last count of rows to today's size. A table that was never
   * counted is taken to be full of rows as wide as their types suggest.
   */
  private static final String SIZES =
      """
      SELECT oid::int8, bytes,
             CASE WHEN reltuples >= 0 AND relpages > 0 THEN reltuples * bytes / block / relpages
                  ELSE bytes / (SELECT 28 + coalesce(sum(CASE WHEN attlen > 0 THEN attlen
                                                              ELSE 16 END), 0)
                                FROM pg_attribute
                                WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) END
      FROM pg_class c, CAST(current_setting('block_size') AS int8) block,
           coalesce(CASE WHEN ? THEN pg_relation_size(oid) END, relpages * block) bytes
      WHERE oid = ANY (?::oid[])
      """;

  /** Nothing analyses a partitioned table by itself, so its largest partition may stand in. */
  private static final String COLUMNS =
      """
      SELECT DISTINCT ON (root, a.attnum) root::int8, a.attnum, n_distinct, null_frac, avg_width
      FROM unnest(?::oid[], ?::oid[]) part(root, id)
      JOIN pg_class c ON c.oid = id JOIN pg_namespace n ON n.oid = relnamespace
      JOIN pg_stats s ON schemaname = nspname AND tablename = relname
      JOIN pg_attribute a ON attrelid = root AND a.attname = s.attname
      ORDER BY root, a.attnum, id = root DESC, inherited DESC, relpages DESC
      """;

  private static final String INDEXES =
      """
      SELECT indrelid::int8, indkey[0:indnkeyatts - 1]::int8[]
      FROM pg_index JOIN pg_class i ON i.oid = indexrelid JOIN pg_am m ON m.oid = relam
      WHERE indrelid = ANY (?::oid[]) AND indisvalid AND indpred IS NULL
        AND amname IN ('btree', 'hash')
      ORDER BY indexrelid
      """;

  private final Session session;
  private final List<Mirror> mirrors;

  private record Size(long member, long bytes, double rows) {}

  /** A negative {@code distinct} is a share of the rows. */
  private record Spread(long table, int column, double distinct, double nulls, double width) {}

  private record Index(long table, List<Long> columns) {}

  Profiles(Session session, List<Mirror> mirrors) {
    this.session = session;
    this.mirrors = mirrors;
  }

  Map<Long, TableProfile> read() throws SQLException {
    List<Long> roots = new ArrayList<>();
    List<Long> parts = new ArrayList<>();
    for (Mirror mirror : mirrors) {
      for (long part : Sets.union(Set.of(mirror.oid()), mirror.members())) {
        roots.add(mirror.oid());
        parts.add(part);
      }
    }
    Map<Long, Size> sizes = Maps.uniqueIndex(sizes(Longs.toArray(parts)), Size::member);
    Map<Long, List<Spread>> spreads =
        session.list(COLUMNS, Profiles::spread, Longs.toArray(roots), Longs.toArray(parts)).stream()
            .collect(Collectors.groupingBy(Spread::table));
    Map<Long, List<Index>> indexes =
        session
            .list(
                INDEXES,
                row -> new Index(row.getLong(1), Session.longs(row, 2)),
                Longs.toArray(roots))
            .stream()
            .collect(Collectors.groupingBy(Index::table));
    Map<Long, TableProfile> profiles = new HashMap<>();
    for (Mirror mirror : mirrors) {
      List<Size> own = mirror.members().stream().map(sizes::get).filter(Objects::nonNull).toList();
      long rows = Math.round(own.stream().mapToDouble(Size::rows).sum());
      profiles.put(
          mirror.id(),
          new TableProfile(
              rows,
              own.stream().mapToLong(Size::bytes).sum(),
              columns(mirror, rows, spreads.getOrDefault(mirror.oid(), List.of())),
              leading(mirror, indexes.getOrDefault(mirror.oid(), List.of()))));
    }
    return profiles;
  }

  /** A file is measured under a lock. If one is not to be had, the catalog's figures must do. */
  private List<Size> sizes(long[] members) throws SQLException {
    Session.RowReader<Size> size =
        row -> new Size(row.getLong(1), row.getLong(2), row.getDouble(3));
    try {
      return session.list(SIZES, size, true, members);
    } catch (SQLException e) {
      if (!Failures.isLockWait(e)) {
        throw e;
      }
      return session.list(SIZES, size, false, members);
    }
  }

  private static Spread spread(ResultSet row) throws SQLException {
    return new Spread(
        row.getLong(1), row.getInt(2), row.getDouble(3), row.getDouble(4), row.getDouble(5));
  }

  private static Map<Integer, TableProfile.OfColumn> columns(
      Mirror mirror, long rows, List<Spread> spreads) {
    return spreads.stream()
        .filter(it -> mirror.column(it.column()) != null)
        .collect(
            Collectors.toUnmodifiableMap(
                Spread::column,
                it ->
                    new TableProfile.OfColumn(
                        it.distinct() < 0 ? -it.distinct() * rows : it.distinct(),
                        it.nulls(),
                        it.width())));
  }

  /** Up to the first expression, whose number is 0, or the first column that is excluded. */
  private static List<List<Integer>> leading(Mirror mirror, List<Index> indexes) {
    return indexes.stream()
        .map(
            index ->
                index.columns().stream()
                    .map(Long::intValue)
                    .takeWhile(number -> mirror.column(number) != null)
                    .toList())
        .filter(columns -> !columns.isEmpty())
        .distinct()
        .toList();
  }
}
