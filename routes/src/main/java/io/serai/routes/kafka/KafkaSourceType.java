package io.serai.routes.kafka;

import io.serai.core.remote.Keep;
import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceType;
import io.serai.routes.feed.FeedConnector;
import io.serai.routes.option.CopyOnly;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code CREATE SOURCE … TYPE kafka}: a cluster, whose topics are declared as tables. */
public final class KafkaSourceType implements SourceType {
  private static final CopyOnly COPY_ONLY =
      new CopyOnly(
          "a kafka source",
          "records that a topic has let go of cannot be read again",
          "Use keep = 'copy', or attach the database behind the topic as a postgres source.");

  @Override
  public String name() {
    return "kafka";
  }

  @Override
  public Set<String> alterableOptions() {
    return Stream.concat(ClientOptions.names(), Stream.of(TopicTable.ON_GAP, Keep.OPTION))
        .collect(Collectors.toSet());
  }

  @Override
  public String redact(String option, String value) {
    return ClientOptions.redact(option, value);
  }

  @Override
  public Connector connector(SourceSettings settings) {
    return new FeedConnector(name(), settings, new KafkaFeed(COPY_ONLY.check(settings)));
  }
}
