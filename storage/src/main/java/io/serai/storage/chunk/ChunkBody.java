package io.serai.storage.chunk;

import io.serai.storage.encoding.Cells;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a table's chunk shares with its frozen copies: the name and the values. */
final class ChunkBody {
  private final long serial;
  private volatile ChunkColumns columns;
  private volatile @Nullable ChunkBody scrubbed;

  /** By slot. Of two threads' answers, either will do. */
  private final Map<Integer, Zones> zones = new ConcurrentHashMap<>();

  ChunkBody(long serial, ChunkColumns columns) {
    this.serial = serial;
    this.columns = columns;
  }

  long serial() {
    return serial;
  }

  ChunkColumns columns() {
    return columns;
  }

  /** At least the first {@code count} zones of a column, whose cells are given. */
  Zones zones(Field field, Cells cells, int count) {
    Zones known = zones.get(field.slot());
    if (known == null || known.count() < count || !known.type().equals(field.type())) {
      known = new Zones(cells, field.type(), count, known);
      zones.put(field.slot(), known);
    }
    return known;
  }

  /** Gives up the memory. Readers that are under way finish with it. */
  void readFrom(ChunkFile file) {
    columns = file;
  }

  /** Notes that the file has lost some columns. This body keeps them, for older versions. */
  void scrubbedTo(ChunkFile file) {
    scrubbed = new ChunkBody(serial, file);
  }

  /** The body that reads the file as it is now. */
  ChunkBody latest() {
    ChunkBody next = scrubbed;
    return next == null ? this : next.latest();
  }
}
