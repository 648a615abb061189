package io.serai.warehouse.usage;

import io.serai.core.error.SqlState;
import io.serai.warehouse.setting.SettingsState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where sessions leave their statements for the writer. It never makes a session wait for the disk,
 * and its memory is bounded. A statement gets a row of its own while the allowance lasts; then it
 * is counted with its like; and if even those counts fill the tray, it is only counted.
 */
public final class Tray {
  static final int BURST = 20_000;
  private static final int ROWS_A_SECOND = 500;
  private static final int BYTES_IN_A_SLOT = 12 << 20;
  private static final int SLOTS = 4;

  private final Slot[] slots = Stream.generate(Slot::new).limit(SLOTS).toArray(Slot[]::new);
  private final AtomicInteger allowance = new AtomicInteger(BURST);
  private final LongAdder unrecorded = new LongAdder();
  private volatile boolean isOpen = true;
  private long refilledAt = System.nanoTime();

  /**
   * What has come since the tray was last emptied.
   *
   * @param single by their start
   * @param counted those that found no allowance
   * @param unrecorded how many found no room
   */
  record Contents(List<Run> single, List<Run> counted, long unrecorded) {}

  boolean isOpen() {
    return isOpen;
  }

  void setOpen(boolean open) {
    isOpen = open;
  }

  void add(Trace trace, SettingsState settings, long start, long end, SqlState outcome) {
    Slot slot = slots[(int) Thread.currentThread().getId() & (SLOTS - 1)];
    synchronized (slot) {
      Run run = slot.last;
      if (run == null || !run.key.fits(trace, settings, outcome)) {
        boolean isCounted = slot.isPastAllowance();
        run = slot.admit(new Run(trace, settings, start, outcome, isCounted), isCounted);
      }
      if (run == null) {
        unrecorded.increment();
      } else {
        run.count(start, end, trace.rows());
      }
    }
  }

  /** Only the writer calls it. */
  Contents empty() {
    long now = System.nanoTime();
    int earned = (int) Math.min(BURST, (now - refilledAt) / 1e9 * ROWS_A_SECOND);
    if (earned > 0) {
      refilledAt = now;
      allowance.updateAndGet(left -> Math.min(BURST, Math.max(0, left) + earned));
    }
    List<Run> single = new ArrayList<>();
    List<Run> counted = new ArrayList<>();
    for (Slot slot : slots) {
      synchronized (slot) {
        single.addAll(slot.single);
        counted.addAll(slot.counted.values());
        slot.clear();
      }
    }
    single.sort(Comparator.comparingLong(run -> run.start - now));
    counted.sort(Comparator.comparingLong(run -> run.start - now));
    return new Contents(single, counted, unrecorded.sumThenReset());
  }

  /** The part of the tray that some threads share. */
  private final class Slot {
    private final List<Run> single = new ArrayList<>();
    private final Map<Run.Key, Run> counted = new HashMap<>();
    private @Nullable Run last;
    private int bytes;

    boolean isPastAllowance() {
      return bytes >= BYTES_IN_A_SLOT * 2 / 3 || allowance.get() <= 0;
    }

    /** The run to count it in; null if there is no room. */
    @Nullable Run admit(Run run, boolean isCounted) {
      if (!isCounted) {
        allowance.decrementAndGet();
        single.add(run);
        bytes += run.weight();
        return run;
      }
      last = counted.get(run.key);
      if (last == null && bytes < BYTES_IN_A_SLOT) {
        counted.put(run.key, run);
        bytes += run.weight();
        last = run;
      }
      return last;
    }

    void clear() {
      single.clear();
      counted.clear();
      last = null;
      bytes = 0;
    }
  }
}
