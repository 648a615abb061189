package io.serai.benchmarks.streams;

import io.serai.core.column.Batch;
import io.serai.core.source.SourceTable.Attribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The stream in Serai's form: for each step, batches by the position of their table. */
public final class SeraiInput {
  private final List<Map<Integer, List<Batch>>> steps = new ArrayList<>();
  private final int stepSize;
  private long changes;

  /** The changes of some tables, in steps of so many. An update is never cut in two. */
  public SeraiInput(Changes stream, List<Input> inputs, int stepSize) {
    this.stepSize = stepSize;
    Input.replay(stream, inputs, (input, cells) -> change -> add(change, input, cells));
  }

  public List<Map<Integer, List<Batch>>> steps() {
    return steps;
  }

  public long changes() {
    return changes;
  }

  private void add(Changes.Change change, Input input, List<Cells> cells) {
    if (changes++ >= (long) steps.size() * stepSize && change.kind() != Changes.Kind.UPDATE_AFTER) {
      steps.add(new TreeMap<>());
    }
    List<Batch> batches =
        steps.get(steps.size() - 1).computeIfAbsent(change.table(), first -> new ArrayList<>());
    if (batches.isEmpty() || batches.get(batches.size() - 1).isFull()) {
      batches.add(Batch.of(input.columns().stream().map(Attribute::type).toList()));
    }
    Batch batch = batches.get(batches.size() - 1);
    for (int i = 0; i < cells.size(); i++) {
      cells.get(i).appendTo(batch.column(i), change.row());
    }
    batch.endRow(change.kind().weight());
  }
}
