package io.serai.maintenance.demand;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;
import io.serai.maintenance.dataflow.Feed;
import io.serai.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads old rows of relations. It asks for no key twice, unless the answer was too large to hold.
 */
final class Fetches {
  private static final long MAX_HELD_BYTES = Batch.TARGET_BYTES;

  private final Feed before;
  private final Workspace space;
  private final Map<PlanNode.Scan, List<Answer>> answers = new ConcurrentHashMap<>();

  /** All the rows of a scan that lie within some ranges and have one of some keys. */
  private record Answer(@Nullable KeySet keys, List<Range> ranges, Rows rows) {}

  Fetches(Feed before, Workspace space) {
    this.before = before;
    this.space = space;
  }

  /** The wanted rows within the scan's bounds, and perhaps others that are within them. */
  Supply read(PlanNode.Scan scan, Wanted wanted) {
    return sink -> {
      List<Answer> known = answers.computeIfAbsent(scan, first -> new ArrayList<>());
      synchronized (known) {
        read(scan, Selections.keys(scan, wanted), Selections.ranges(wanted), known, sink);
      }
    };
  }

  private void read(
      PlanNode.Scan scan,
      @Nullable KeySet wanted,
      List<Range> ranges,
      List<Answer> known,
      BatchSink sink) {
    List<Answer> usable = known.stream().filter(it -> ranges.containsAll(it.ranges)).toList();
    for (Answer answer : usable) {
      if (answer.keys == null) {
        answer.rows.sendTo(sink);
        return;
      }
    }
    KeySet keys = wanted;
    for (Answer answer : usable) {
      KeySet had = answer.keys;
      if (keys != null && had != null && keys.positions().equals(had.positions())) {
        answer.rows.where(keys::test).sendTo(sink);
        keys = new KeySet(keys.positions(), keys.values().without(had.values(), space));
      }
    }
    Selection selection = Selections.of(scan, keys, ranges, space);
    if (selection != null && !sink.isSatisfied()) {
      space.checkIn();
      Supply sent = to -> before.read(scan.relation(), selection, to);
      Wanted asked = Wanted.ALL.and(ranges).and(Stream.ofNullable(keys).toList());
      Recording recording = new Recording(MAX_HELD_BYTES, space);
      recording.of(Selections.withinBounds(scan).and(asked).of(sent)).sendTo(sink);
      Rows whole = recording.rows();
      if (whole != null) {
        known.add(new Answer(keys, ranges, whole));
      }
    }
  }
}
