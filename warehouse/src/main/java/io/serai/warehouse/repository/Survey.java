package io.serai.warehouse.repository;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.table.Selection;
import io.serai.core.value.Value;
import io.serai.sql.lineage.Codes;
import io.serai.storage.TableVersion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the codes of one probe, and stops as soon as they prove to be none. */
final class Survey implements BatchSink {
  static final int MAX_LOOKUP = 300;

  private static final int MAX_CODES = 20;
  private static final int MAX_LENGTH = 40;
  private static final int MAX_MEANING = 200;

  /** Values that do not repeat this often, on average, are no codes. */
  private static final int MIN_REPEATS = 5;

  private static final int MIN_ROWS = 20;

  private final Probe probe;
  private final Runnable checkIn;
  private final Column seen;
  private final List<Found> found = new ArrayList<>();
  private long rows;
  private boolean failed;

  private record Found(Value value, Code code) {}

  private Survey(Probe probe, Column seen, Runnable checkIn) {
    this.probe = probe;
    this.seen = seen;
    this.checkIn = checkIn;
  }

  /** Empty if the column holds no codes. */
  static List<Code> of(Probe probe, TableVersion table, Runnable checkIn) {
    List<Integer> ids = table.layout().columnIds();
    List<Integer> read =
        probe.label() == 0 ? List.of(probe.column()) : List.of(probe.column(), probe.label());
    boolean fits = probe.isLookup() ? table.rowCount() <= MAX_LOOKUP : table.rowCount() >= MIN_ROWS;
    if (!fits || !ids.containsAll(read)) {
      return List.of();
    }
    Column seen = new Column(table.layout().types().get(ids.indexOf(probe.column())));
    Survey survey = new Survey(probe, seen, checkIn);
    table.scan(Selection.of(read), survey);
    return survey.codes();
  }

  @Override
  public void accept(Batch batch) {
    checkIn.run();
    Column column = batch.column(0);
    for (int row = 0; row < batch.size() && !failed; row++) {
      if (!column.isNull(row)) {
        rows += batch.weight(row);
        if (isNew(column, row)) {
          seen.append(column, row);
          add(Value.of(column, row), batch.width() == 1 ? null : Value.of(batch.column(1), row));
        }
      }
    }
  }

  @Override
  public boolean isSatisfied() {
    return failed;
  }

  private boolean isNew(Column column, int row) {
    for (int known = 0; known < seen.size(); known++) {
      if (seen.same(known, column, row)) {
        return false;
      }
    }
    return true;
  }

  private void add(Value value, @Nullable Value label) {
    String meaning = label == null || label.isNull() ? null : Codes.text(label);
    Code code = new Code(Codes.text(value), meaning);
    found.add(new Found(value, code));
    failed =
        code.value().length() > MAX_LENGTH
            || Objects.toString(meaning, "").length() > MAX_MEANING
            || (!probe.isLookup() && found.size() > MAX_CODES);
  }

  private List<Code> codes() {
    if (failed || (!probe.isLookup() && rows < (long) MIN_REPEATS * found.size())) {
      return List.of();
    }
    Comparator<Found> order =
        seen.type().kind().isInteger()
            ? Comparator.comparingLong(it -> it.value().word())
            : Comparator.comparing(it -> it.code().value());
    return found.stream().sorted(order).map(Found::code).toList();
  }
}
