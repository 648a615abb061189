package io.serai.maintenance.codegen;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import java.util.List;

/** Narrows a batch to the rows that pass, computes their outputs in place, then packs them. */
final class VectorProgram implements RowProgram {
  private final Condition filter;
  private final Output[] outputs;
  private final Runnable checkIn;
  private final Frame frame = new Frame();
  private final Rows everyRow = new Rows();
  private final Packing packing = new Packing();
  private final Batch empty;
  private long[] weights = {};

  VectorProgram(Condition filter, List<Output> outputs, Runnable checkIn) {
    this.checkIn = checkIn;
    this.filter = filter;
    this.outputs = outputs.toArray(Output[]::new);
    this.empty = Batch.of(outputs.stream().map(Output::type).toList());
  }

  @Override
  public Batch run(Batch input, RowErrors errors) {
    if (input.isEmpty()) {
      return empty;
    }
    frame.start(input, checkIn);
    Rows rows = filter.select(frame, everyRow.upTo(input.size()));
    if (!rows.isEmpty()) {
      for (Output output : outputs) {
        output.compute(frame, rows);
      }
    }
    rows = frame.withoutFailures(rows, errors);
    if (rows.isEmpty()) {
      return empty;
    }
    boolean complete = rows.count() == input.size();
    packing.start(rows, input.size());
    Column[] columns = new Column[outputs.length];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = outputs[i].pack(packing, complete);
    }
    return new Batch(columns, complete ? input.weights() : weightsOf(input, rows), rows.count());
  }

  private long[] weightsOf(Batch input, Rows rows) {
    if (weights.length < rows.count()) {
      weights = new long[rows.positions().length];
    }
    packing.pack(input.weights(), weights);
    return weights;
  }
}
