package io.serai.maintenance;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.serai.maintenance.kept.Keeper;
import io.serai.maintenance.kept.Stop;
import io.serai.maintenance.timeline.Timeline;
import io.serai.maintenance.view.ViewStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Gives readers one timestamp for all that they read, although views that ask their sources land
 * later than the changes that they follow. A reader gets one commit, with the rows of each such
 * view from the commit in which it reached that one. It serves the commit thread.
 */
final class Settlements implements AutoCloseable {
  private final Keeper keeper;
  private final List<Settlement> running = new ArrayList<>();

  /** Those who take any later commit. All who want the same views share the next one. */
  private final ListMultimap<Set<Long>, CompletableFuture<Reading>> waiting =
      ArrayListMultimap.create();

  private final class Settlement {
    final Set<Long> views;
    final List<CompletableFuture<Reading>> readers;
    final Map<Long, Stop> stops = new HashMap<>();
    Reading reading;

    Settlement(Reading base, Set<Long> views, List<CompletableFuture<Reading>> readers) {
      this.views = views;
      this.readers = readers;
      this.reading = base;
      for (long view : views) {
        if (base.view(view).behind()) {
          stops.put(view, keeper.stopAt(view, base.snapshot()));
        }
      }
    }

    /** Returns whether it has ended. */
    boolean takeIn(Reading latest) {
      for (long view : Set.copyOf(stops.keySet())) {
        Stop.State state = requireNonNull(stops.get(view)).state();
        if (state == Stop.State.REACHED && latest.view(view).state() == ViewStatus.State.CURRENT) {
          reading = reading.withView(view, latest.retain());
        }
        if (state != Stop.State.AHEAD) {
          stops.remove(view);
        }
      }
      if (stops.isEmpty()) {
        readers.forEach(reader -> hand(reading.retain(), reader));
        reading.close();
      }
      return stops.isEmpty();
    }
  }

  Settlements(Keeper keeper) {
    this.keeper = keeper;
  }

  void settleNext(Set<Long> views, CompletableFuture<Reading> reader) {
    waiting.put(views, reader);
  }

  /** Takes the reading over. */
  void settle(Reading pinned, Set<Long> views, CompletableFuture<Reading> reader) {
    running.add(new Settlement(pinned, views, List.of(reader)));
  }

  /** Called once each commit is visible. */
  void published(Reading latest) {
    running.removeIf(settlement -> settlement.takeIn(latest));
    for (Set<Long> views : List.copyOf(waiting.keySet())) {
      if (running.stream().noneMatch(settlement -> settlement.views.equals(views))) {
        Settlement next = new Settlement(latest.retain(), views, waiting.removeAll(views));
        if (!next.takeIn(latest)) {
          running.add(next);
        }
      }
    }
  }

  @Override
  public void close() {
    for (Settlement settlement : running) {
      settlement.reading.close();
      waiting.putAll(settlement.views, settlement.readers);
    }
    waiting.values().forEach(reader -> reader.completeExceptionally(Timeline.CLOSED.toException()));
  }

  private static void hand(Reading reading, CompletableFuture<Reading> reader) {
    if (!reader.complete(reading)) {
      reading.close();
    }
  }
}
