package io.serai.maintenance.demand;

import com.google.common.primitives.Ints;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.codegen.RowProgram;
import io.serai.maintenance.codegen.RowPrograms;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.Records;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Distinct keys, by SQL's equality, except that NULL equals NULL. Threads may share them. */
final class KeyValues {
  private final List<Type> types;
  private final RowProgram canonical;
  private final KeyTable table;
  private final BitSet nullable = new BitSet();
  private final Rows rows;

  KeyValues(List<Type> columnTypes, Supply keys, Workspace space) {
    // Without modifiers, a key compares alike with each column that it passes through.
    this.types = columnTypes.stream().map(Type::withoutModifiers).toList();
    List<Expr> forms = new ArrayList<>();
    types.forEach(type -> forms.add(Functions.canonical(new Expr.Input(forms.size(), type))));
    this.canonical = RowPrograms.compile(types, List.of(), forms);
    this.table = space.state().keyTable(types, 0);
    this.rows = space.net(types, keys.map(this::add).once());
  }

  List<Type> types() {
    return types;
  }

  /** The keys in their canonical forms. */
  Rows rows() {
    return rows;
  }

  long size() {
    return rows.size();
  }

  boolean hasNull(int column) {
    return nullable.get(column);
  }

  /** For each key a number from 1 to {@link #size}, or zero if it is not one of these. */
  synchronized int[] find(Batch keys) {
    int[] ids = new int[keys.size()];
    table.find(canonical.run(keys, Workspace.IGNORED).columns(), ids.length, ids);
    return ids;
  }

  /** Equal keys ask for equal rows, so a part with several readers is worked out once for them. */
  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof KeyValues keys
            && types.equals(keys.types)
            && size() == keys.size()
            && keys.rows.batches().stream()
                .allMatch(batch -> !Ints.contains(find(batch), Records.NONE)));
  }

  @Override
  public int hashCode() {
    return Objects.hash(types, size());
  }

  /** The keys that are not among some others. */
  KeyValues without(KeyValues others, Workspace space) {
    Supply rest =
        rows.where(
            batch -> {
              int[] ids = others.find(batch);
              return row -> ids[row] == Records.NONE;
            });
    return new KeyValues(types, rest, space);
  }

  /** Returns the canonical forms. */
  private Batch add(Batch keys) {
    int size = keys.size();
    Column[] forms = canonical.run(keys, Workspace.IGNORED).columns();
    table.findOrAdd(forms, size, new int[size]);
    for (int i = 0; i < forms.length; i++) {
      if (forms[i].hasNulls() && IntStream.range(0, size).anyMatch(forms[i]::isNull)) {
        nullable.set(i);
      }
    }
    return new Batch(forms, keys.weights(), size);
  }
}
