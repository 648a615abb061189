package io.serai.routes.load;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SqlState;
import io.serai.core.memory.LongVector;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceContext.Mirror;
import io.serai.core.table.Layout;
import io.serai.core.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which version of each key the table holds, as far as a load has asked or has changed it. */
final class Versions {
  /** The time of a key that has no row. */
  static final long NO_ROW = Long.MIN_VALUE;

  private final SourceContext context;
  private final Plan.Part main;
  private final Layout layout;
  private final int[] positions;
  private final Keys keys = new Keys();

  /** When the row with each key arrived. */
  private final LongVector times = new LongVector();

  /** The keys whose version this load has put. */
  private final BitSet own = new BitSet();

  private final @Nullable String replacedFile;
  private @Nullable Mirror toAsk;

  /** The rows of the file that is replaced, if one is, count as gone. */
  Versions(SourceContext context, Job job, Plan.Part main, @Nullable String replacedFile) {
    this.context = context;
    this.main = main;
    this.layout = main.table().layout();
    this.positions = layout.positions(layout.key());

    this.replacedFile = replacedFile;
    if (job.replaces() || !main.before().memo().loaded()) {
      return;
    }
    if (main.isRetyped()) {
      // The stored keys may be of another type, and all rows are read in any case.
      new StoredRows(context, main, job.settings().zone()).scan(rows -> learn(rows, layout));
    } else {
      toAsk = main.before().stored();
    }
  }

  /** The numbers of the rows' keys. */
  int[] number(Batch rows) {
    Column[] key = rows.columns(positions);
    Batch unknown = Batch.of(rows.select(positions).types());
    Batch all = rows.select(positions);
    int[] numbers = new int[rows.size()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = keys.add(key, row);
      if (numbers[row] == times.size()) {
        times.add(NO_ROW);
        if (toAsk != null) {
          unknown.append(all, row, 1);
        }
      }
    }
    if (toAsk != null && !unknown.isEmpty()) {
      Layout stored = toAsk.table().layout();
      context.lookup(toAsk.id(), unknown, found -> learn(found, stored));
    }
    return numbers;
  }

  /** When the row with the key arrived, or {@link #NO_ROW}. */
  long heldSince(int number) {
    return times.get(number);
  }

  boolean isOwn(int number) {
    return own.get(number);
  }

  void put(int number, long micros) {
    times.set(number, micros);
    own.set(number);
  }

  void clear() {
    for (long number = 0; number < times.size(); number++) {
      times.set(number, NO_ROW);
    }
    toAsk = null;
  }

  Fault duplicate(Batch rows, int row) {
    List<String> names = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (int position : positions) {
      names.add(main.table().columns().get(position).name());
      values.add(Value.of(rows.column(position), row).toString());
    }
    String key = "(" + String.join(", ", names) + ")=(" + String.join(", ", values) + ")";
    return new Fault(
        names.get(0),
        SqlState.UNIQUE_VIOLATION
            .error("duplicate key value violates unique constraint")
            .detail("Key " + key + " already exists.")
            .problem());
  }

  private void learn(Batch rows, Layout of) {
    Column[] key = rows.columns(of.positions(of.key()));

    for (int row = 0; row < rows.size(); row++) {
      int number = keys.add(key, row);
      if (number == times.size()) {
        times.add(NO_ROW);
      }
      Stamp stamp = Stamp.of(rows, of, row);

      if (!own.get(number) && !stamp.origin().equals(replacedFile)) {
        times.set(number, stamp.micros());
      }
    }
  }
}
