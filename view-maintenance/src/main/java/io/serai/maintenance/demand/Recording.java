package io.serai.maintenance.demand;

import io.serai.core.column.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of rows that pass by, which is given up if they are too many. */
final class Recording {
  private final long maxBytes;
  private final Workspace space;
  private final List<Batch> batches;
  private long bytes;
  private boolean isWhole;

  Recording(long maxBytes, Workspace space) {
    this.maxBytes = maxBytes;
    this.space = space;
    this.batches = space.state().batchList();
  }

  /** The same rows, to be sent once. */
  Supply of(Supply rows) {
    return sink -> {
      rows.map(this::record).sendTo(sink);
      isWhole = bytes <= maxBytes && !sink.isSatisfied();
    };
  }

  /** Null unless all have been sent and copied. */
  @Nullable Rows rows() {
    return isWhole ? new Rows(batches, space.imagines()) : null;
  }

  private Batch record(Batch batch) {
    if (bytes <= maxBytes) {
      batches.add(batch);
      bytes += batches.get(batches.size() - 1).bytes();
      if (bytes > maxBytes) {
        batches.clear();
      }
    }
    return batch;
  }
}
