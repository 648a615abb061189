package io.serai.warehouse.usage;

import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.repository.Ledger;
import io.serai.core.type.Type;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The repository's tables of statistics. */
final class UsageTables {
  /** The ids of the statistics, and of the advice that is drawn from them. */
  private static final long FIRST_ID = -50;

  private static final long LAST_ID = -59;

  static final Ledger<StatementRow> QUERY_STATISTICS =
      Ledger.<StatementRow>named(-50, "query_statistics")
          .required("id", Type.BIGINT, StatementRow::id)
          .required("started_at", Type.TIMESTAMPTZ, StatementRow::startedAt)
          .optional("user_name", Type.TEXT, known(StatementRow.What::user))
          .optional("application", Type.TEXT, known(StatementRow.What::application))
          .optional("command", Type.TEXT, known(StatementRow.What::command))
          .optional("statement", Type.TEXT, known(StatementRow.What::text))
          .required("calls", Type.BIGINT, StatementRow::calls)
          .optional("elapsed_ms", Type.DOUBLE, row -> row.what() == null ? null : row.nanos() / 1e6)
          .optional("rows", Type.BIGINT, row -> row.what() == null ? null : row.rows())
          .required("outcome", Type.TEXT, it -> it.what() == null ? "unknown" : it.what().outcome())
          .optional("sqlstate", Type.TEXT, known(it -> it.state().code()))
          .optional(
              "view_name",
              Type.TEXT,
              known(it -> it.view() == null ? null : it.view().qualifiedName()))
          .optional("view_id", Type.BIGINT, known(it -> it.view() == null ? null : it.view().id()))
          .optional("pattern_id", Type.BIGINT, known(StatementRow.What::pattern));

  static final Ledger<QueryPattern> QUERY_PATTERN =
      Ledger.<QueryPattern>named(-51, "query_pattern")
          .required("id", Type.BIGINT, QueryPattern::id)
          .required("pattern", Type.TEXT, QueryPattern::pattern)
          .required("example", Type.TEXT, QueryPattern::example)
          .required("calls", Type.BIGINT, QueryPattern::calls)
          .required("elapsed_ms", Type.DOUBLE, QueryPattern::millis)
          .required("last_run", Type.TIMESTAMPTZ, QueryPattern::lastRun)
          .required("search_path", Type.TEXT, QueryPattern::searchPath)
          .required("time_zone", Type.TEXT, QueryPattern::timeZone);

  static final Ledger<Patterns.PatternUse> QUERY_PATTERN_USE =
      Ledger.<Patterns.PatternUse>named(-58, "query_pattern_use")
          .required("pattern_id", Type.BIGINT, Patterns.PatternUse::pattern)
          .required("table_id", Type.BIGINT, it -> it.use().relation())
          .required("column_number", Type.INTEGER, it -> it.use().column())
          .required("role", Type.TEXT, it -> it.use().role())
          .keyedBy("pattern_id", "table_id", "column_number", "role");

  static final Ledger<Hit> QUERY_COLUMN_HIT =
      hits(Ledger.<Hit>named(-52, "query_column_hit")
              .required("table_name", Type.TEXT, Hit::table)
              .required("column_name", Type.TEXT, Hit::column))
          .required("column_number", Type.INTEGER, hit -> hit.use().column())
          .keyedBy("table_id", "column_number", "role");

  static final Ledger<Hit> QUERY_TABLE_HIT =
      hits(Ledger.<Hit>named(-53, "query_table_hit").required("table_name", Type.TEXT, Hit::table))
          .keyedBy("table_id", "role");

  static final Ledger<LoadRow> ETL_STATISTICS =
      Ledger.<LoadRow>named(-54, "etl_statistics")
          .required("id", Type.BIGINT, LoadRow::id)
          .optional("process_name", Type.TEXT, LoadRow::process)
          .required("kind", Type.TEXT, row -> row.load().kind().toString())
          .optional("table_name", Type.TEXT, LoadRow::table)
          .optional("origin", Type.TEXT, row -> row.load().origin())
          .required("started_at", Type.TIMESTAMPTZ, row -> row.load().startedAt())
          .required("elapsed_ms", Type.DOUBLE, row -> millis(row.load()))
          .required("loads", Type.BIGINT, row -> row.load().loads())
          .required("rows_read", Type.BIGINT, row -> row.load().loaded() + row.load().rejected())
          .required("rows_loaded", Type.BIGINT, row -> row.load().loaded())
          .required("rows_rejected", Type.BIGINT, row -> row.load().rejected())
          .required("outcome", Type.TEXT, row -> row.load().outcome())
          .optional("problem", Type.TEXT, row -> row.load().problem())
          .optional("process_id", Type.BIGINT, row -> row.load().process())
          .optional("table_id", Type.BIGINT, row -> row.load().table());

  private UsageTables() {}

  static List<RepositoryTable> all() {
    return List.of(
        QUERY_STATISTICS.table(),
        QUERY_PATTERN.table(),
        QUERY_PATTERN_USE.table(),
        QUERY_COLUMN_HIT.table(),
        QUERY_TABLE_HIT.table(),
        ETL_STATISTICS.table());
  }

  /** What reads any of these is not recorded, or the statistics would feed on themselves. */
  static boolean includesAny(List<Relation> relations) {
    for (Relation relation : relations) {
      if (relation.id() <= FIRST_ID && relation.id() >= LAST_ID) {
        return true;
      }
    }
    return false;
  }

  private static Ledger<Hit> hits(Ledger<Hit> names) {
    return names
        .required("role", Type.TEXT, hit -> hit.use().role())
        .required("hits", Type.BIGINT, Hit::hits)
        .required("last_used", Type.TIMESTAMPTZ, Hit::lastUsed)
        .required("table_id", Type.BIGINT, hit -> hit.use().relation());
  }

  private static Function<StatementRow, @Nullable Object> known(
      Function<StatementRow.What, @Nullable Object> cell) {
    return row -> row.what() == null ? null : cell.apply(row.what());
  }

  private static double millis(Load load) {
    return Math.max(0, Duration.between(load.startedAt(), load.finishedAt()).toNanos() / 1e6);
  }
}
