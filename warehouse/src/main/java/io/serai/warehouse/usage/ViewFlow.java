package io.serai.warehouse.usage;

import io.serai.catalog.Catalog;
import io.serai.catalog.View;
import io.serai.maintenance.Maintainer;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Samples the counters of the views whose rows have changed, so that no commit has to report. */
final class ViewFlow {
  private final Maintainer maintainer;
  private Map<Long, Sample> samples = new HashMap<>();
  private Instant sampledAt = Instant.now();

  private record Sample(WeakReference<TableVersion> rows, long changes) {}

  ViewFlow(Maintainer maintainer) {
    this.maintainer = maintainer;
  }

  List<Load> news(Contents contents, Catalog catalog) {
    List<Load> loads = new ArrayList<>();
    Map<Long, Sample> next = new HashMap<>();
    for (View view : catalog.views()) {
      Sample sample = samples.get(view.id());
      TableVersion rows = contents.table(view.id());
      if (rows != null && (sample == null || !rows.equals(sample.rows().get()))) {
        long before = sample == null ? 0 : sample.changes();
        sample = new Sample(new WeakReference<>(rows), maintainer.viewMetrics(view.id()).changes());
        long changes = sample.changes() - (sample.changes() < before ? 0 : before);
        if (changes > 0) {
          loads.add(Load.of(view.id(), Load.Kind.MAINTENANCE, view.id(), sampledAt, changes));
        }
      }
      if (sample != null) {
        next.put(view.id(), sample);
      }
    }
    samples = next;
    sampledAt = Instant.now();
    return loads;
  }
}
