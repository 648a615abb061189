package io.serai.maintenance.kept;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.RemoteSnapshot;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The recent changes of the tables that the warehouse does not hold. It lives in memory alone, and
 * is bounded: whoever needs what it has forgotten must start again from the source. It is
 * thread-safe.
 */
final class Journal {
  /** How long a change stays for transactions that have yet to read its table. */
  private static final long MICROS_TO_STAY = TimeUnit.MINUTES.toMicros(1);

  private static final long MICROS_BETWEEN_SWEEPS = TimeUnit.SECONDS.toMicros(1);

  /** The share of the limit that changes may take while nobody holds them. */
  private static final int UNHELD_SHARE = 8;

  private final long maxBytes;
  private final Map<Long, Track> tracks = new HashMap<>();
  private final Set<Hold> holds = new HashSet<>();
  private long bytes;
  private long sweepsAtBytes;
  private long sweptAt;

  /** Nobody has had the chance to hold a later change. */
  private long committed;

  /** Keeps some tables' changes after a timestamp, for as long as there is room. */
  final class Hold implements AutoCloseable {
    private final Set<Long> tables;
    private final long after;

    private Hold(Set<Long> tables, long after) {
      this.tables = tables;
      this.after = after;
    }

    @Override
    public void close() {
      synchronized (Journal.this) {
        holds.remove(this);
      }
    }
  }

  Journal(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  synchronized void add(long table, Change change) {
    track(table).add(change);
    bytes += change.bytes();
    sweepIfDue(change.timestamp());
  }

  synchronized void lose(long table, long timestamp, long transaction) {
    shrink(track(table), track -> track.lose(timestamp, transaction));
    sweepIfDue(timestamp);
  }

  synchronized void endCommit(long timestamp) {
    committed = timestamp;
  }

  synchronized Hold hold(Set<Long> tables, long after) {
    Hold hold = new Hold(tables, after);
    holds.add(hold);
    return hold;
  }

  synchronized boolean isCompleteAfter(long table, long timestamp) {
    return track(table).isCompleteAfter(timestamp);
  }

  /** The changes after one timestamp, up to and including another. */
  synchronized List<Change> between(long table, long from, long to, List<Integer> columnIds) {
    return changes(table, from, columnIds, it -> it.timestamp() > from && it.timestamp() <= to);
  }

  /**
   * The changes on which the warehouse at a timestamp and a snapshot of the source disagree. Nearly
   * all are later ones that the snapshot includes. But a source may also send a transaction just
   * before it shows it.
   */
  synchronized List<Change> disputed(
      long table, long timestamp, RemoteSnapshot snapshot, List<Integer> columnIds) {
    if (track(table).hasForgottenAny(transaction -> !snapshot.includes(transaction))) {
      throw incomplete();
    }
    return changes(
        table,
        timestamp,
        columnIds,
        it -> (it.timestamp() <= timestamp) != snapshot.includes(it.transaction()));
  }

  private List<Change> changes(
      long table, long since, List<Integer> columnIds, Predicate<Change> wanted) {
    List<Change> changes = track(table).changes(wanted);
    if (!isCompleteAfter(table, since) || !changes.stream().allMatch(it -> it.has(columnIds))) {
      throw incomplete();
    }
    return changes;
  }

  private static SeraiException incomplete() {
    return SqlState.SERIALIZATION_FAILURE
        .error("a table that is not copied has changed too much to be read as it was")
        .detail("It was truncated or rewritten, or its changes since then are no longer at hand.")
        .hint("Run the transaction again.");
  }

  private Track track(long table) {
    return tracks.computeIfAbsent(table, id -> new Track());
  }

  private void sweepIfDue(long now) {
    if (bytes > sweepsAtBytes || now - sweptAt > MICROS_BETWEEN_SWEEPS) {
      tracks.forEach((table, track) -> forgetUnheld(table, track, now - MICROS_TO_STAY));
      while (bytes > maxBytes) {
        shrink(
            Collections.max(tracks.values(), Comparator.comparingLong(Track::bytes)),
            Track::forgetOldest);
      }
      sweptAt = now;
      sweepsAtBytes = bytes + maxBytes / (UNHELD_SHARE * UNHELD_SHARE);
    }
  }

  private void forgetUnheld(long table, Track track, long stale) {
    long heldAfter =
        holds.stream()
            .filter(hold -> hold.tables.contains(table))
            .mapToLong(hold -> hold.after)
            .reduce(committed, Math::min);
    for (Long oldest = track.oldest();
        oldest != null
            && oldest <= heldAfter
            && (oldest < stale || bytes > maxBytes / UNHELD_SHARE);
        oldest = track.oldest()) {
      shrink(track, Track::forgetOldest);
    }
    track.dropNumbersBefore(Math.min(stale, heldAfter - MICROS_TO_STAY));
  }

  private void shrink(Track track, Consumer<Track> forgetting) {
    bytes -= track.bytes();
    forgetting.accept(track);
    bytes += track.bytes();
  }
}
