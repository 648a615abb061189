package io.serai.maintenance.join;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.codegen.RowProgram;
import io.serai.maintenance.codegen.RowPrograms;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.Term;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs one {@link Term.Probe}: pairs each row with its matches in an index. */
final class Lookup implements BatchSink {
  private final Term.Probe probe;
  private final int[] key;
  private final List<Integer> hashed;
  private final int[] needed;
  private final int[] kept;
  private final Indexes indexes;
  private final OperatorContext context;
  private final BatchSink next;
  private final @Nullable Witness witness;
  private final RowProgram program;

  /** The running row, the matched row, and the pair's place in the two arrays below. */
  private final Batch pairs;

  private final int[] rows = new int[Batch.TARGET_ROWS];
  private final int[] entries = new int[Batch.TARGET_ROWS];
  private int[] keyIds = IntArrays.EMPTY_ARRAY;
  private int count;
  private int limit;
  private Batch probing = Batch.of(List.of());

  /** Is told of each pair that meets the conditions. */
  @FunctionalInterface
  interface Witness {
    void matched(Batch batch, int row, Index index, int entry);
  }

  /** The types are those of the running row followed by those of the matched row. */
  Lookup(
      Term.Probe probe,
      List<Type> types,
      Indexes indexes,
      OperatorContext context,
      BatchSink next,
      @Nullable Witness witness) {
    this.probe = probe;
    this.key = probe.key().stream().mapToInt(Integer::intValue).toArray();
    this.hashed = probe.indexKey().equalities().stream().map(SearchKey.Part::position).toList();
    this.kept = IntStream.range(0, probe.keep().size()).toArray();
    this.indexes = indexes;
    this.context = context;
    this.next = next;
    this.witness = witness;
    List<Type> numbered = new ArrayList<>(types);
    numbered.add(Type.BIGINT);
    List<Expr> outputs = new ArrayList<>();
    probe.keep().forEach(at -> outputs.add(new Expr.Input(at, types.get(at))));
    if (witness != null) {
      outputs.add(new Expr.Input(types.size(), Type.BIGINT));
    }
    this.program = RowPrograms.compile(numbered, probe.conditions(), outputs, context::checkIn);
    this.pairs = Batch.of(numbered);
    BitSet read = new BitSet();
    probe.keep().forEach(read::set);
    probe.conditions().forEach(condition -> markInputs(condition, read));
    this.needed = read.stream().toArray();
  }

  @Override
  public void accept(Batch batch) {
    Index index = index();
    if (index.isEmpty()) {
      return;
    }
    probing = batch;
    limit = index.entries().batchRows();
    keyIds = IntArrays.grow(keyIds, batch.size(), 0);
    index.find(batch.columns(key), batch.size(), keyIds, this);
    if (count > 0) {
      send();
    }
  }

  @Override
  public boolean isSatisfied() {
    return next.isSatisfied();
  }

  /** Takes an entry that the index has found for a row. False if no more are wanted. */
  boolean pair(int row, int entry) {
    rows[count] = row;
    entries[count++] = entry;
    if (count < limit) {
      return true;
    }
    send();
    return !isSatisfied();
  }

  private Index index() {
    return indexes.on(probe.input(), probe.indexKey());
  }

  private void send() {
    context.checkIn();
    Index index = index();
    fill(index);
    Batch out = program.run(pairs, context.errors());
    count = 0;
    if (out.isEmpty()) {
      return;
    }
    if (witness != null) {
      long[] places = out.column(kept.length).words();
      for (int i = 0; i < out.size(); i++) {
        witness.matched(probing, rows[(int) places[i]], index, entries[(int) places[i]]);
      }
      out = out.select(kept);
    }
    next.accept(out);
  }

  private void fill(Index index) {
    for (int position : needed) {
      Column column = pairs.column(position);
      int matched = position - probing.width();
      int keyPart = hashed.indexOf(matched);
      if (matched < 0 || keyPart >= 0) {
        column.gather(probing.column(matched < 0 ? position : key[keyPart]), rows, count);
      } else {
        index.entries().read(index.column(matched), entries, count, column);
      }
    }
    if (witness != null) {
      long[] places = pairs.column(pairs.width() - 1).reset(count);
      for (int i = 0; i < count; i++) {
        places[i] = i;
      }
    }
    long[] weights = pairs.resize(count);
    for (int i = 0; i < count; i++) {
      weights[i] = Math.multiplyExact(probing.weight(rows[i]), index.weight(entries[i]));
    }
  }

  private static void markInputs(Expr expr, BitSet positions) {
    if (expr instanceof Expr.Input input) {
      positions.set(input.position());
    }
    expr.operands().forEach(operand -> markInputs(operand, positions));
  }
}
