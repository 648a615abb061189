package io.serai.maintenance.join;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.codegen.RowProgram;
import io.serai.maintenance.codegen.RowPrograms;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Term;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.List;

/** Runs one {@link Term.Probe}: pairs each row with its matches in an index. */
final class Lookup implements BatchSink {
  private final Term.Probe probe;
  private final int[] key;
  private final int[] needed;
  private final Indexes indexes;
  private final OperatorContext context;
  private final BatchSink next;
  private final RowProgram program;
  private final Batch pairs;
  private final int[] rows = new int[Batch.TARGET_ROWS];
  private final int[] entries = new int[Batch.TARGET_ROWS];
  private int[] firstEntries = IntArrays.EMPTY_ARRAY;

  /** The types are those of the running row followed by those of the matched row. */
  Lookup(
      Term.Probe probe,
      List<Type> types,
      Indexes indexes,
      OperatorContext context,
      BatchSink next) {
    this.probe = probe;
    this.key = probe.key().stream().mapToInt(Integer::intValue).toArray();
    this.indexes = indexes;
    this.context = context;
    this.next = next;
    List<Expr> outputs =
        probe.keep().stream().<Expr>map(at -> new Expr.Input(at, types.get(at))).toList();
    this.program = RowPrograms.compile(types, probe.conditions(), outputs);
    this.pairs = Batch.of(types);
    BitSet read = new BitSet();
    probe.keep().forEach(read::set);
    probe.conditions().forEach(condition -> markInputs(condition, read));
    this.needed = read.stream().toArray();
  }

  @Override
  public void accept(Batch batch) {
    Index index = indexes.on(probe.input(), probe.indexKey());
    firstEntries = IntArrays.grow(firstEntries, batch.size(), 0);
    index.find(batch.columns(key), batch.size(), firstEntries);
    int limit = index.batchRows();
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      for (int entry = firstEntries[row]; entry != NONE; entry = index.next(entry)) {
        rows[count] = row;
        entries[count++] = entry;
        if (count == limit) {
          send(batch, index, count);
          count = 0;
          if (isSatisfied()) {
            return;
          }
        }
      }
    }
    if (count > 0) {
      send(batch, index, count);
    }
  }

  @Override
  public boolean isSatisfied() {
    return next.isSatisfied();
  }

  private void send(Batch batch, Index index, int count) {
    context.checkIn();
    for (int position : needed) {
      Column column = pairs.column(position);
      int matched = position - batch.width();
      int keyPart = probe.indexKey().indexOf(matched);
      if (matched < 0 || keyPart >= 0) {
        column.gather(batch.column(matched < 0 ? position : key[keyPart]), rows, count);
      } else {
        index.read(matched, entries, count, column);
      }
    }
    long[] weights = pairs.resize(count);
    for (int i = 0; i < count; i++) {
      weights[i] = Math.multiplyExact(batch.weight(rows[i]), index.weight(entries[i]));
    }
    Batch out = program.run(pairs, context.errors());
    if (!out.isEmpty()) {
      next.accept(out);
    }
  }

  private static void markInputs(Expr expr, BitSet positions) {
    if (expr instanceof Expr.Input input) {
      positions.set(input.position());
    }
    expr.operands().forEach(operand -> markInputs(operand, positions));
  }
}
