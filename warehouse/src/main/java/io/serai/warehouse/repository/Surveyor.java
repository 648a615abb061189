package io.serai.warehouse.repository;

import io.serai.maintenance.Reading;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Engine;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks for codes in the tables that have changed. It commits only if a domain has. */
final class Surveyor {
  /** SYNC reads a changed table up to this size, and a larger one only if it has doubled. */
  private static final long SMALL = 10_000;

  /** SYNC leaves a larger table than this to the background. */
  private static final long LARGE = 1_000_000;

  /** In the background, a changed table waits one more round for each so many rows. */
  private static final long ROWS_PER_ROUND = 1_000_000;

  private final Engine engine;
  private final Recorder recorder;
  private final Map<Probe, Visit> visits = new ConcurrentHashMap<>();
  private volatile long rounds;

  private record Visit(
      WeakReference<TableVersion> table, long rows, long round, long timestamp, List<Code> codes) {}

  @FunctionalInterface
  private interface Urgency {
    boolean isDue(long rows, @Nullable Visit last);
  }

  Surveyor(Engine engine, Recorder recorder) {
    this.engine = engine;
    this.recorder = recorder;
  }

  CompletableFuture<?> sync(Runnable checkIn) {
    return survey(
        (rows, last) ->
            rows <= SMALL || (rows <= LARGE && (last == null || rows >= 2 * last.rows())),
        checkIn);
  }

  /** Only one thread calls this. */
  CompletableFuture<?> round(Runnable checkIn) {
    long round = rounds + 1;
    rounds = round;
    return survey(
        (rows, last) -> last == null || round - last.round() > rows / ROWS_PER_ROUND, checkIn);
  }

  private CompletableFuture<?> survey(Urgency urgency, Runnable checkIn) {
    Map<Probe, List<Code>> known;
    try (Reading reading = engine.maintainer().read()) {
      Contents contents = reading.snapshot();
      Recorder.State state = recorder.state(contents);
      known = state.found();
      Set<Probe> probes =
          state.model().domains().stream()
              .flatMap(it -> it.probes().stream())
              .collect(Collectors.toSet());
      visits.keySet().retainAll(probes);
      for (Probe probe : probes) {
        TableVersion table = contents.table(probe.table());
        Visit last = visits.get(probe);
        if (table != null
            && (last == null || !table.equals(last.table().get()))
            && urgency.isDue(table.rowCount(), last)) {
          List<Code> codes = Survey.of(probe, table, checkIn);
          Visit visit =
              new Visit(
                  new WeakReference<>(table), table.rowCount(), rounds, reading.timestamp(), codes);
          visits.merge(probe, visit, (a, b) -> a.timestamp() > b.timestamp() ? a : b);
        }
      }
    }
    return news(known).isEmpty()
        ? CompletableFuture.completedFuture(null)
        : engine
            .maintainer()
            .submit(changes -> recorder.record(news(recorder.state(changes).found()), changes));
  }

  private Map<Probe, List<Code>> news(Map<Probe, List<Code>> known) {
    Map<Probe, List<Code>> news = new HashMap<>();
    visits.forEach(
        (probe, visit) -> {
          if (!visit.codes().equals(known.getOrDefault(probe, List.of()))) {
            news.put(probe, visit.codes());
          }
        });
    return news;
  }
}
