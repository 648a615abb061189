package io.serai.warehouse.usage;

import io.serai.catalog.repository.Ledger;
import io.serai.core.table.Edit;
import io.serai.core.value.JavaValues;
import io.serai.storage.Contents;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.time.Instant;
import java.util.List;

/**
 * Holds one table to an age and a number of rows. It is read only when something may have to go.
 */
final class Trim {
  /** A full table gives up this share of its rows at once, so that it is seldom read. */
  private static final int SHARE = 10;

  private final Ledger<?> ledger;
  private final String time;

  /** No row is older. */
  private long oldest = Long.MIN_VALUE;

  Trim(Ledger<?> ledger, String time) {
    this.ledger = ledger;
    this.time = time;
  }

  void noteRowOf(Instant moment) {
    oldest = Math.min(oldest, word(moment));
  }

  /** Removes the oldest rows, and gives their ids. */
  List<Long> apply(Contents contents, Instant cutoff, long limit, List<Edit> edits) {
    StoredRows stored = StoredRows.of(ledger, contents);
    long earliest = word(cutoff);
    if (oldest >= earliest && stored.table().rowCount() <= limit) {
      return List.of();
    }
    LongArrayList ids = new LongArrayList();
    LongArrayList times = new LongArrayList();
    stored.scan(
        rows -> {
          for (int row = 0; row < rows.size(); row++) {
            ids.add(rows.column(0).word(row));
            times.add(rows.column(1).word(row));
          }
        },
        "id",
        time);
    int size = ids.size();
    LongArrays.radixSort(times.elements(), ids.elements(), 0, size);
    int going = size > limit ? (int) (size - limit + limit / SHARE) : 0;
    while (going < size && times.getLong(going) < earliest) {
      going++;
    }
    oldest = going < size ? times.getLong(going) : Long.MAX_VALUE;
    List<Long> gone = ids.subList(0, going);
    if (going > 0) {
      edits.add(ledger.remove(gone));
    }
    return gone;
  }

  private static long word(Instant moment) {
    return JavaValues.fromJava(moment).word();
  }
}
