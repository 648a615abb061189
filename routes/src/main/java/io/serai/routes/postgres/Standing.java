package io.serai.routes.postgres;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What must hold of a table for a query by its name to read what is meant. It is cheap to ask for.
 *
 * @param name qualified and quoted
 * @param columns differs whenever a column's number, name or type does
 * @param keyed the members that do not log whole rows
 */
record Standing(long oid, String name, String columns, Set<Long> members, Set<Long> keyed) {
  private static final String QUERY =
      """
      SELECT t.oid::int8, t.oid::regclass::text,
             ARRAY(SELECT (attnum, attname, atttypid, atttypmod) FROM pg_attribute
                   WHERE attrelid = t.oid AND attnum > 0 ORDER BY attnum)::text,
             coalesce(members, '{}'), coalesce(keyed, '{}')
      FROM pg_class t, LATERAL (
        SELECT array_agg(oid::int8), array_agg(oid::int8) FILTER (WHERE relreplident <> 'f')
        FROM pg_class
        WHERE oid = ANY (CASE WHEN t.relhassubclass THEN %s.with_descendants(ARRAY[t.oid])
                              ELSE ARRAY[t.oid] END)
          AND relkind <> 'p' AND relpersistence <> 't') family(members, keyed)
      WHERE t.oid = ANY (?::oid[])
      """;

  /** By oid, those of the tables that exist. */
  static Map<Long, Standing> of(Options options, Session session, Collection<Long> oids)
      throws SQLException {
    List<Standing> found =
        session.list(
            QUERY.formatted(options.installed()),
            row ->
                new Standing(
                    row.getLong(1),
                    row.getString(2),
                    row.getString(3),
                    Set.copyOf(Session.longs(row, 4)),
                    Set.copyOf(Session.longs(row, 5))),
            Longs.toArray(oids));
    return Maps.uniqueIndex(found, Standing::oid);
  }
}
