package io.serai.maintenance.scan;

import io.serai.core.column.Column;
import io.serai.core.memory.HeapShares;
import io.serai.core.table.Filter;
import io.serai.core.table.WordSet;
import io.serai.core.type.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys of one input of a {@link BulkScan}: listed while they are few, and then hashed. */
final class PartnerKeys {
  /** Of all inputs together. */
  private static final int MAX_BYTES = HeapShares.part(64, 16 << 20);

  private final int maxBytes;
  private @Nullable Column listed = new Column(Type.BIGINT);

  /** Null while they are listed, and once they have been too many even for this. */
  private WordSet.@Nullable Builder hashed;

  private boolean hasNulls;

  PartnerKeys(int inputs) {
    this.maxBytes = MAX_BYTES / inputs;
  }

  void add(Column keys, int count) {
    hasNulls |= keys.hasNulls();
    // A list may have twice the room that it uses.
    if (listed != null && 2L * Long.BYTES * (listed.size() + count) > maxBytes) {
      hashed = new WordSet.Builder(maxBytes);
      hashed.add(listed.words(), listed.size());
      listed = null;
    }
    if (listed != null) {
      listed.append(keys, 0, count);
    } else if (hashed != null) {
      hashed.add(keys.words(), count);
      hashed = hashed.isCrowded() ? null : hashed;
    }
  }

  /** What a row must pass to have a partner, unless that is not worth testing. It forgets all. */
  Optional<Filter> takeFilter(int columnId) {
    Filter filter = null;
    if (listed != null) {
      filter = Filter.Keys.of(columnId, listed);
    } else if (hashed != null) {
      filter = new Filter.Keys(columnId, hashed.build(), hasNulls);
    }
    listed = null;
    hashed = null;
    return Optional.ofNullable(filter);
  }
}
