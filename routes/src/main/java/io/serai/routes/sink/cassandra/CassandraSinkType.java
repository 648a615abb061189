package io.serai.routes.sink.cassandra;

import io.serai.core.sink.SinkConnector;
import io.serai.core.sink.SinkSettings;
import io.serai.core.sink.SinkType;
import io.serai.routes.option.Options;
import io.serai.routes.sink.TargetConnector;
import java.util.Map;
import java.util.Set;

/** {@code TYPE cassandra}: a table that is kept equal to the view. */
public final class CassandraSinkType implements SinkType {
  @Override
  public String name() {
    return "cassandra";
  }

  @Override
  public Map<String, String> defaults(String sink, String view) {
    return Map.of("table", view);
  }

  @Override
  public Set<String> passingOptions() {
    return Set.of("existing");
  }

  @Override
  public Set<String> columnOptions() {
    return Set.of(Destination.PARTITION, Destination.BUCKETS);
  }

  @Override
  public String redact(String option, String value) {
    return option.endsWith("password") ? Options.MASK : value;
  }

  @Override
  public SinkConnector connector(SinkSettings settings) {
    return new TargetConnector(name(), settings, new CassandraTarget(Destination.of(settings)));
  }
}
