package io.serai.server.http;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.serai.warehouse.Figure;
import io.serai.warehouse.Measurement;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What {@code GET /metrics} answers: the figures in Prometheus's text format and base units. */
final class Metrics {
  static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private static final Map<Figure.Unit, Double> IN_A_SECOND =
      Map.of(
          Figure.Unit.MILLISECONDS,
          1e3,
          Figure.Unit.MICROSECONDS,
          1e6,
          Figure.Unit.NANOSECONDS,
          1e9);

  private Metrics() {}

  private record Family(String type, Figure figure) {
    /** Without the {@code _total} that the writer gives a counter. */
    String name() {
      String key = figure.key();
      if (IN_A_SECOND.containsKey(figure.unit())) {
        key = key.substring(0, key.lastIndexOf('_')) + "_seconds";
      }
      return "serai_" + type.toLowerCase(Locale.ROOT) + "_" + key;
    }
  }

  static byte[] print(List<Measurement> measurements) {
    Map<Family, Map<Labels, Double>> families = new HashMap<>();
    for (Measurement measured : measurements) {
      Labels.Builder names = Labels.builder();
      measured.names().forEach(names::label);
      Labels labels = names.build();
      measured
          .values()
          .forEach(
              (figure, value) -> {
                Map<Labels, Double> points =
                    families.computeIfAbsent(
                        new Family(measured.type(), figure), unused -> new HashMap<>());
                if (figure.unit() == Figure.Unit.WORD) {
                  points.put(labels.add(figure.key(), String.valueOf(value)), 1.0);
                } else if (value instanceof Number number && number.doubleValue() >= 0) {
                  points.put(
                      labels, number.doubleValue() / IN_A_SECOND.getOrDefault(figure.unit(), 1.0));
                }
              });
    }
    MetricSnapshots.Builder snapshots = MetricSnapshots.builder();
    families.forEach((family, points) -> snapshots.metricSnapshot(snapshot(family, points)));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, snapshots.build());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return text.toByteArray();
  }

  private static MetricSnapshot snapshot(Family family, Map<Labels, Double> points) {
    String help = family.figure().description();
    if (family.figure().isCounter()) {
      CounterSnapshot.Builder counter = CounterSnapshot.builder().name(family.name()).help(help);
      points.forEach(
          (labels, value) ->
              counter.dataPoint(
                  CounterDataPointSnapshot.builder().labels(labels).value(value).build()));
      return counter.build();
    }
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(family.name()).help(help);
    points.forEach(
        (labels, value) ->
            gauge.dataPoint(GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
    return gauge.build();
  }
}
