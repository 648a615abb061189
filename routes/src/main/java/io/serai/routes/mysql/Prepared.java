package io.serai.routes.mysql;

import io.serai.core.memory.HeapShares;
import io.serai.routes.mysql.binlog.Event;
import io.serai.routes.mysql.binlog.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of XA transactions, which are logged when they are prepared and count only later. */
final class Prepared {
  private static final long MOST_BYTES = HeapShares.part(12, 64 << 20);

  private final Map<String, List<Event>> byXid = new HashMap<>();
  private long bytes;

  /** Whether a transaction of this size can be kept beside the others. */
  boolean hasRoomFor(long size) {
    return bytes + size <= MOST_BYTES;
  }

  void put(String xid, List<Event> events) {
    remove(xid);
    byXid.put(xid, events);
    bytes += size(events);
  }

  /** Null if it was too large, or was prepared before this began to listen. */
  @Nullable List<Event> get(String xid) {
    return byXid.get(xid);
  }

  void remove(String xid) {
    List<Event> events = byXid.remove(xid);
    bytes -= events == null ? 0 : size(events);
  }

  static long size(Event event) {
    return event instanceof Rows rows ? rows.bytes() : 0;
  }

  private static long size(List<Event> events) {
    return events.stream().mapToLong(Prepared::size).sum();
  }
}
