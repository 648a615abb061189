package io.serai.warehouse.usage;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.serai.warehouse.usage.UsageTables.QUERY_STATISTICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import io.serai.catalog.Catalog;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.table.Edit;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Redaction;
import io.serai.storage.Contents;
import io.serai.warehouse.setting.KnownSettings;
import io.serai.warehouse.setting.SettingsState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what sessions have left in the tray into rows, patterns and hits. */
final class QueryLog {
  private static final int NAME_LENGTH = 63;

  private final Hits hits;
  private final Patterns patterns;
  private final Trim trim = new Trim(QUERY_STATISTICS, "started_at");
  private long lastId;

  QueryLog(Contents stored) {
    this.hits = new Hits(stored);
    this.patterns = new Patterns(stored);
    this.lastId = StoredRows.of(QUERY_STATISTICS, stored).lastId();
  }

  Hits hits() {
    return hits;
  }

  Patterns patterns() {
    return patterns;
  }

  void write(Tray.Contents runs, Catalog catalog, List<Edit> edits) {
    Round round = new Round(catalog);
    List<StatementRow> rows = new ArrayList<>();
    runs.single().forEach(run -> rows.add(round.row(run, false)));
    Map<StatementRow.@Nullable What, StatementRow> counted = new LinkedHashMap<>();
    for (Run run : runs.counted()) {
      StatementRow row = round.row(run, true);
      counted.merge(row.what(), row, StatementRow::plus);
    }
    rows.addAll(counted.values());
    if (runs.unrecorded() > 0) {
      rows.add(new StatementRow(++lastId, round.now, runs.unrecorded(), 0, 0, null));
    }
    if (!rows.isEmpty()) {
      rows.stream().map(StatementRow::startedAt).min(Instant::compareTo).ifPresent(trim::noteRowOf);
      edits.add(QUERY_STATISTICS.put(rows));
    }
    round.groups.values().forEach(round::total);
    patterns.writeTo(edits);
    hits.writeTo(edits);
  }

  void forgetConstants(Contents stored, List<Edit> edits) {
    StoredRows.of(QUERY_STATISTICS, stored)
        .rewrite("statement", text -> Redaction.of(text).pattern(), edits);
    patterns.forgetConstants(edits);
  }

  void trim(Contents stored, Instant cutoff, long rows, List<Edit> edits) {
    trim.apply(stored, cutoff, rows, edits);
    patterns.trim(stored, cutoff, rows, edits);
  }

  /** The runs of one text and plan in one round, for which the text is read once. */
  private static final class Group {
    private final Run.Key key;
    private final Redaction redaction;
    private final StatementRow.What what;
    private long calls;
    private long nanos;
    private long end;

    Group(Run.Key key, Redaction redaction, StatementRow.What what) {
      this.key = key;
      this.redaction = redaction;
      this.what = what;
    }
  }

  private final class Round {
    private final Instant now = Instant.now();
    private final long nanoNow = System.nanoTime();
    private final Map<Run.Key, Group> groups = new LinkedHashMap<>();
    private final Catalog catalog;
    private final boolean leavesDataAtSources;

    Round(Catalog catalog) {
      this.catalog = catalog;
      this.leavesDataAtSources = catalog.sources().stream().anyMatch(it -> it.keep() != Keep.COPY);
    }

    /** Runs that are counted together show their pattern, since their constants may differ. */
    StatementRow row(Run run, boolean isCounted) {
      Group group = groups.computeIfAbsent(run.key, key -> group(run));
      group.calls += run.calls;
      group.nanos += run.nanos;
      group.end = run.end;
      StatementRow.What what =
          isCounted ? group.what.withText(group.redaction.pattern()) : group.what;
      return new StatementRow(++lastId, time(run.start), run.calls, run.nanos, run.rows, what);
    }

    void total(Group group) {
      List<Use> uses = group.key.reads().uses();
      Instant last = time(group.end);
      uses.forEach(use -> hits.count(use, group.calls, last, catalog));
      if (!uses.isEmpty() && group.key.outcome() == SqlState.SUCCESSFUL_COMPLETION) {
        SettingsState settings = group.key.settings();
        patterns.add(
            new QueryPattern(
                group.what.pattern(),
                group.redaction.pattern(),
                group.what.text(),
                path(settings),
                settings.zone().getId(),
                group.calls,
                group.nanos / 1e6,
                last,
                uses.stream().filter(Use::shapesQuery).collect(toImmutableSet())));
      }
    }

    private Group group(Run run) {
      Run.Key key = run.key;
      SettingsState settings = key.settings();
      Redaction redaction =
          run.isMalformed ? Redaction.ofMalformed(run.text) : Redaction.of(run.text);
      // A constant could be a value of a table that is not copied.
      boolean hides = leavesDataAtSources && !key.reads().isOfCopies();
      String application = requireNonNull(settings.get("application_name"));
      String identity = redaction.pattern() + '\0' + settings.searchPath() + settings.zone();
      Long view = key.reads().answeredBy();
      return new Group(
          key,
          redaction,
          new StatementRow.What(
              requireNonNull(settings.get(KnownSettings.USER)),
              shortened(application.isEmpty() ? key.client() : application),
              run.command,
              hides ? redaction.pattern() : redaction.text(),
              Hashing.farmHashFingerprint64().hashString(identity, UTF_8).asLong(),
              key.outcome(),
              view == null ? null : catalog.relation(view)));
    }

    private Instant time(long nanos) {
      return now.plusNanos(nanos - nanoNow);
    }

    /** Half of a surrogate pair could not be stored. */
    private static String shortened(String name) {
      return new String(Ascii.truncate(name, NAME_LENGTH, "").getBytes(UTF_8), UTF_8);
    }

    private static String path(SettingsState settings) {
      return settings.searchPath().stream().map(Quoting::name).collect(joining(", "));
    }
  }
}
