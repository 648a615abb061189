package io.serai.modeling.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import io.serai.catalog.repository.Ledger;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Edit;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.storage.Snapshot;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Works out the edits that bring the two storage tables in line with new measurements. */
final class Entries {
  private final Snapshot snapshot;
  private final Map<Long, List<Figure>> current;
  private final Map<Long, NavigableSet<Instant>> sampled = new HashMap<>();
  private final List<Edit> edits = new ArrayList<>();
  private boolean hasNews;

  Entries(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.current =
        read(Figure.CURRENT, List.of()).stream()
            .collect(Collectors.groupingBy(it -> it.scope().id()));
    scan(
        Figure.HISTORY,
        Selection.of(List.of(Figure.HISTORY.id("measured_at"), Figure.HISTORY.id("scope_id"))),
        rows -> {
          for (int row = 0; row < rows.size(); row++) {
            if (row == 0
                || !rows.column(0).same(row, rows.column(0), row - 1)
                || !rows.column(1).same(row, rows.column(1), row - 1)) {
              timesOf(rows.column(1).word(row)).add(Figure.timeOf(rows.column(0), row));
            }
          }
        });
  }

  List<Edit> edits() {
    return edits;
  }

  /** Whether anything has changed but what the edits of an earlier time did. */
  boolean hasNews() {
    return hasNews;
  }

  /** What was last recorded for a scope. */
  List<Item> itemsOf(Scope scope) {
    return current.getOrDefault(scope.id(), List.of()).stream().map(Figure::item).toList();
  }

  void record(Scope scope, List<Item> items, SizeClasses classes, Instant now) {
    List<Figure> figures =
        items.stream()
            .map(it -> new Figure(Instant.EPOCH, scope, it, classes.of(it.bytes())))
            .toList();
    Set<Figure> before = new HashSet<>(current.getOrDefault(scope.id(), List.of()));
    Set<Figure> after = new HashSet<>(figures);
    edit(Figure.CURRENT::delete, Sets.difference(before, after));
    edit(Figure.CURRENT::put, Sets.difference(after, before));

    NavigableSet<Instant> times = timesOf(scope.id());
    List<Figure> last = times.isEmpty() ? List.of() : sample(scope.id(), times.last());
    if (!substanceOf(last).equals(substanceOf(figures))
        && (times.isEmpty() || now.isAfter(times.last()))) {
      hasNews = true;
      edit(Figure.HISTORY::put, figures.stream().map(it -> it.at(now)).toList());
      times.add(now);
      while (times.size() > Samples.MOST) {
        Instant spare = Samples.leastTelling(List.copyOf(times));
        edit(Figure.HISTORY::delete, sample(scope.id(), spare));
        times.remove(spare);
      }
    }
  }

  /** Removes the figures and the samples of the sources that have been dropped. */
  void keepOnly(Set<Long> scopes) {
    for (long gone : Sets.difference(Sets.union(current.keySet(), sampled.keySet()), scopes)) {
      hasNews = true;
      edit(Figure.CURRENT::delete, current.getOrDefault(gone, List.of()));
      sampled
          .getOrDefault(gone, new TreeSet<>())
          .forEach(time -> edit(Figure.HISTORY::delete, sample(gone, time)));
    }
  }

  private static Set<Item> substanceOf(List<Figure> figures) {
    return figures.stream().flatMap(it -> it.item().substance()).collect(Collectors.toSet());
  }

  private NavigableSet<Instant> timesOf(long scope) {
    return sampled.computeIfAbsent(scope, first -> new TreeSet<>());
  }

  private void edit(Function<Collection<Figure>, Edit> change, Collection<Figure> figures) {
    if (!figures.isEmpty()) {
      edits.add(change.apply(figures));
    }
  }

  private List<Figure> sample(long scope, Instant time) {
    Value at = JavaValues.fromJava(time, Type.TIMESTAMPTZ, ZoneOffset.UTC);
    return read(
            Figure.HISTORY, List.of(new Selection.Bound(Figure.HISTORY.id("measured_at"), at, at)))
        .stream()
        .filter(it -> it.scope().id() == scope && it.time().equals(time))
        .toList();
  }

  private List<Figure> read(Ledger<Figure> ledger, List<Selection.Bound> bounds) {
    List<Figure> figures = new ArrayList<>();
    scan(
        ledger,
        new Selection(ledger.table().layout().columnIds(), bounds),
        rows ->
            IntStream.range(0, rows.size())
                .forEach(row -> figures.add(Figure.read(ledger, rows, row))));
    return figures;
  }

  private void scan(Ledger<Figure> ledger, Selection selection, BatchSink sink) {
    requireNonNull(snapshot.table(ledger.table().id())).scan(selection, sink);
  }
}
