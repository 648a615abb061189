package io.serai.warehouse.table;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.bind.BoundChange;
import io.serai.warehouse.transaction.TableWrites;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Writes the rows that one INSERT, UPDATE or DELETE has found. */
final class RowWriter {
  private final BoundChange change;
  private final TableWrites writes;
  private final BatchSink returned;
  private final int width;

  /** New versions that wait until all old keys have gone, so that keys may change places. */
  private final List<Batch> moved = new ArrayList<>();

  private long count;

  RowWriter(BoundChange change, TableWrites writes, BatchSink returned) {
    this.change = change;
    this.writes = writes;
    this.returned = returned;
    this.width = change.table().columns().size();
  }

  /** Takes the rows of {@link BoundChange#rows}, and tells how many it has written. */
  long write(FoundRows found) {
    found.drain(
        switch (change.effect()) {
          case INSERT -> all(rows -> writes.insert(version(rows, 0)));
          case INSERT_ABSENT -> this::insertAbsent;
          case UPSERT -> all(this::upsert);
          case UPDATE -> all(this::update);
          case DELETE -> all(rows -> writes.deleteFound(version(rows, 0)));
        });
    moved.forEach(writes::insert);
    return count;
  }

  private Consumer<Batch> all(Consumer<Batch> writer) {
    return writer.andThen(this::report);
  }

  private void insertAbsent(Batch rows) {
    Batch added = pick(rows, writes.insertAbsent(version(rows, 0)));
    Arrays.fill(added.weights(), 1);
    report(added);
  }

  private void update(Batch pairs) {
    Batch old = version(pairs, 0);
    Batch rows = version(pairs, 1);
    if (!writes.replaceInPlace(old, rows)) {
      writes.deleteFound(old);
      moved.add(rows);
    }
  }

  /** A key that was proposed twice shows as a row that has already come, or already gone. */
  private void upsert(Batch pairs) {
    int key = change.table().layout().positions(change.table().key())[0];
    Batch fresh = pick(pairs, withNull(pairs, key, true));
    Batch clashing = pick(pairs, withNull(pairs, key, false));
    if (writes.insertAbsent(version(fresh, 1)).length < copies(fresh)
        || writes.delete(version(clashing, 0)) < copies(clashing)) {
      throw affectedTwice();
    }
    moved.add(version(clashing, 1));
  }

  private void report(Batch rows) {
    count += copies(rows);
    Integer first = change.firstReturned();
    if (first != null && !rows.isEmpty()) {
      returned.accept(rows.select(IntStream.range(first, rows.width()).toArray()));
    }
  }

  private Batch version(Batch rows, int index) {
    return rows.select(IntStream.range(index * width, (index + 1) * width).toArray());
  }

  private static int[] withNull(Batch rows, int column, boolean isNull) {
    return IntStream.range(0, rows.size())
        .filter(row -> rows.column(column).isNull(row) == isNull)
        .toArray();
  }

  private static Batch pick(Batch rows, int[] positions) {
    Batch picked = Batch.of(rows.types());
    for (int row : positions) {
      picked.append(rows, row, rows.weight(row));
    }
    return picked;
  }

  private static long copies(Batch rows) {
    return Arrays.stream(rows.weights(), 0, rows.size()).sum();
  }

  private static SeraiException affectedTwice() {
    return SqlState.CARDINALITY_VIOLATION
        .error("ON CONFLICT DO UPDATE command cannot affect row a second time")
        .hint("Propose each key only once.");
  }
}
