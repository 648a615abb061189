package io.serai.warehouse.keep;

import io.serai.catalog.View;
import io.serai.maintenance.Reading;
import io.serai.maintenance.kept.KeptMetrics;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.engine.ViewPlan;
import java.util.stream.Stream;

/**
 * What a view costs for sources that are not copied. Counts start when the warehouse opens.
 *
 * @param bytes of the tables that it keeps, counting in full what it shares
 * @param queries those sent to sources, fills included
 * @param refills how often it has been filled again from a source
 */
public record KeptFigures(long bytes, long queries, long refills) {

  public static KeptFigures of(View view, Engine engine) {
    ViewPlan plan = engine.viewPlans().of(view);
    KeptMetrics metrics = engine.maintainer().keptMetrics(view.id());
    try (Reading reading = engine.maintainer().read()) {
      long bytes =
          plan == null
              ? 0
              : plan.plan().kept().stream()
                  .flatMap(table -> table.stored().keySet().stream())
                  .flatMap(id -> Stream.ofNullable(reading.snapshot().table(id)))
                  .mapToLong(TableVersion::bytes)
                  .sum();
      return new KeptFigures(bytes, metrics.queries(), metrics.refills());
    }
  }
}
