package io.serai.benchmarks.tpch;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.streams.Cells;
import io.serai.benchmarks.streams.Changes;
import io.serai.benchmarks.streams.Input;
import io.serai.benchmarks.streams.Measurement;
import io.serai.benchmarks.streams.View;
import io.serai.core.source.SourceTable;
import io.serai.core.type.Kind;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Times each {@link HandLoop} on the stream that Serai gets, in steps of the same size. */
record HandLoops(TpchData data) implements Job<Map<View, Measurement>> {
  /** Each is given the texts, by their codes. */
  private static final Map<Query, Function<List<String>, HandLoop>> LOOPS =
      ImmutableMap.of(
          new Query(1),
          HandQ1::new,
          new Query(3),
          HandQ3::new,
          new Query(6),
          texts -> new HandQ6());

  static List<View> views() {
    return LOOPS.keySet().stream().map(Query::view).toList();
  }

  @Override
  public Map<View, Measurement> run() throws Exception {
    Map<View, Measurement> results = new HashMap<>();
    for (Map.Entry<Query, Function<List<String>, HandLoop>> loop : LOOPS.entrySet()) {
      View view = loop.getKey().view();
      System.err.println(view);
      List<String> texts = new ArrayList<>();
      List<Map<Table, HandLoop.Rows>> steps = steps(view.inputs(data.tables()), texts);
      long changes =
          steps.stream()
              .flatMap(it -> it.values().stream())
              .mapToLong(it -> it.weights().length)
              .sum();
      Contents contents = new Contents();
      time(loop.getValue().apply(texts), steps, contents);
      double seconds = Measurement.bestOf(() -> time(loop.getValue().apply(texts), steps, null));
      results.put(view, new Measurement(changes, changes / seconds, contents, ""));
    }
    return results;
  }

  private static double time(
      HandLoop loop, List<Map<Table, HandLoop.Rows>> steps, @Nullable Contents contents) {
    LongArrayList changes = new LongArrayList();
    long start = System.nanoTime();
    for (Map<Table, HandLoop.Rows> step : steps) {
      step.forEach(loop::accept);
      changes.clear();
      loop.finish(changes);
      for (int at = 0; contents != null && at < changes.size(); at += loop.width() + 1) {
        long[] row = Arrays.copyOfRange(changes.elements(), at, at + loop.width());
        contents.add(loop.values(row), changes.getLong(at + loop.width()));
      }
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private List<Map<Table, HandLoop.Rows>> steps(List<Input> inputs, List<String> texts) {
    Map<Table, List<long[]>> words = new EnumMap<>(Table.class);
    for (Input input : inputs) {
      words.put(
          Table.valueOf(input.table().localId()),
          input.columns().stream().map(it -> words(it, texts)).toList());
    }
    List<Changes.Change> all = new ArrayList<>();
    data.changes().replay(all::add);
    all.removeIf(change -> inputs.stream().noneMatch(it -> it.position() == change.table()));
    List<Map<Table, HandLoop.Rows>> steps = new ArrayList<>();
    for (List<Changes.Change> changes : Lists.partition(all, Changes.STEP)) {
      Map<Table, HandLoop.Rows> step = new EnumMap<>(Table.class);
      words.forEach(
          (table, columns) ->
              step.put(
                  table,
                  rows(
                      changes.stream().filter(it -> it.table() == table.position()).toList(),
                      columns)));
      steps.add(step);
    }
    return steps;
  }

  private long[] words(SourceTable.Attribute column, List<String> texts) {
    Cells cells = data.cells(column.name());
    for (int row = 0; column.type().kind() == Kind.TEXT && row < cells.words().length; row++) {
      String text = cells.text(row);
      if (!texts.contains(text)) {
        texts.add(text);
      }
      cells.words()[row] = texts.indexOf(text);
    }
    return cells.words();
  }

  private static HandLoop.Rows rows(List<Changes.Change> changes, List<long[]> columns) {
    return new HandLoop.Rows(
        columns.stream()
            .map(words -> changes.stream().mapToLong(it -> words[it.row()]).toArray())
            .toArray(long[][]::new),
        changes.stream().mapToLong(it -> it.kind().weight()).toArray());
  }
}
