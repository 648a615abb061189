package io.serai.warehouse.repository;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.serai.catalog.repository.Ledger;
import io.serai.catalog.repository.Topic;
import io.serai.catalog.repository.Topic.Line;
import io.serai.core.table.Edit;
import io.serai.core.table.Selection;
import io.serai.core.value.JavaValues;
import io.serai.maintenance.timeline.Changeset;
import io.serai.storage.Contents;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows that the topics hold, and since when. Values that were found in the data get no history,
 * so that what is deleted from a table does not live on here.
 */
final class Versions {
  private static final int BATCH_ROWS = 4096;

  private final Map<Line, Instant> since = new HashMap<>();
  private final Set<Line> data = new HashSet<>();

  Versions(Contents stored) {
    for (Topic topic : Topic.values()) {
      since.putAll(since(topic, stored));
    }
    read(Topic.DOMAIN_VALUE, stored).stream().filter(Domains::holdsData).forEach(data::add);
  }

  /** Today's rows of a topic, by its history. */
  static Map<Line, Instant> since(Topic topic, Contents stored) {
    Map<Line, Instant> since = new HashMap<>();
    for (List<@Nullable Object> row : rows(topic.history(), stored)) {
      int width = row.size() - 2;
      if (row.get(width + 1) == null) {
        since.put(
            new Line(topic, row.subList(0, width)),
            ((OffsetDateTime) requireNonNull(row.get(width))).toInstant());
      }
    }
    return since;
  }

  static List<Line> read(Topic topic, Contents stored) {
    return rows(topic.current(), stored).stream().map(row -> new Line(topic, row)).toList();
  }

  Set<Line> all() {
    Set<Line> all = new HashSet<>(since.keySet());
    all.addAll(data);
    return all;
  }

  /** Those that hold values from the data. */
  Set<Line> data() {
    return data;
  }

  /** Puts some rows in the place of others. One that is among both stays as it is. */
  void replace(Set<Line> old, Set<Line> now, Changeset changes) {
    Instant time = Instant.EPOCH.plus(changes.timestamp(), ChronoUnit.MICROS);
    Map<Topic, Turn> turns = new EnumMap<>(Topic.class);
    for (Line line : old) {
      if (!now.contains(line) && (since.containsKey(line) || data.remove(line))) {
        turns.computeIfAbsent(line.topic(), Turn::new).end(line, since.remove(line), time);
      }
    }
    for (Line line : now) {
      if (Domains.holdsData(line) ? data.add(line) : since.putIfAbsent(line, time) == null) {
        turns.computeIfAbsent(line.topic(), Turn::new).begin(line, since.get(line));
      }
    }
    turns.values().forEach(turn -> turn.write(changes));
  }

  /** Writes the values of domains anew, since a removed row stays in its file for a while. */
  void rewriteValues(Changeset changes) {
    Ledger<List<@Nullable Object>> values = Topic.DOMAIN_VALUE.current();
    List<List<@Nullable Object>> rows = rows(values, changes);
    changes.apply(new Edit.Truncate(values.table().id()));
    write(rows, values::put, changes);
  }

  private static List<List<@Nullable Object>> rows(Ledger<?> ledger, Contents stored) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    requireNonNull(stored.table(ledger.table().id()))
        .scan(
            Selection.of(ledger.table().layout().columnIds()),
            batch -> {
              for (int row = 0; row < batch.size(); row++) {
                List<@Nullable Object> cells = new ArrayList<>(batch.width());
                for (int i = 0; i < batch.width(); i++) {
                  cells.add(JavaValues.toJava(batch.column(i), row));
                }
                rows.add(cells);
              }
            });
    return rows;
  }

  private static void write(
      List<List<@Nullable Object>> rows,
      Function<Collection<List<@Nullable Object>>, Edit> edit,
      Changeset changes) {
    Lists.partition(rows, BATCH_ROWS).forEach(some -> changes.apply(edit.apply(some)));
  }

  /** What one commit does to a topic's two tables. */
  private static final class Turn {
    private final Topic topic;
    private final List<List<@Nullable Object>> gone = new ArrayList<>();
    private final List<List<@Nullable Object>> come = new ArrayList<>();
    private final List<List<@Nullable Object>> closed = new ArrayList<>();
    private final List<List<@Nullable Object>> periods = new ArrayList<>();

    Turn(Topic topic) {
      this.topic = topic;
    }

    void end(Line line, @Nullable Instant from, Instant to) {
      gone.add(line.cells());
      if (from != null) {
        closed.add(period(line, from, null));
        periods.add(period(line, from, to));
      }
    }

    void begin(Line line, @Nullable Instant from) {
      come.add(line.cells());
      if (from != null) {
        periods.add(period(line, from, null));
      }
    }

    void write(Changeset changes) {
      Versions.write(gone, topic.current()::delete, changes);
      Versions.write(come, topic.current()::put, changes);
      Versions.write(closed, topic.history()::delete, changes);
      Versions.write(periods, topic.history()::put, changes);
    }

    private static List<@Nullable Object> period(Line line, Instant from, @Nullable Instant to) {
      List<@Nullable Object> cells = new ArrayList<>(line.cells());
      cells.add(from);
      cells.add(to);
      return cells;
    }
  }
}
