package io.serai.routes.camel;

import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceType;
import io.serai.routes.feed.FeedConnector;
import io.serai.routes.option.CopyOnly;
import java.util.Set;

/** {@code CREATE SOURCE … TYPE camel}: tables that take the messages of any endpoint. */
public final class CamelSourceType implements SourceType {
  private static final CopyOnly COPY_ONLY =
      new CopyOnly(
          "a camel source",
          "a message that was consumed cannot be read again",
          "Use keep = 'copy', and declare only the columns that you need.");

  @Override
  public String name() {
    return "camel";
  }

  @Override
  public Set<String> alterableOptions() {
    return CopyOnly.withKeep(EndpointTable.URI);
  }

  @Override
  public String redact(String option, String value) {
    return EndpointTable.URI.contains(option) ? Uris.redact(value) : value;
  }

  @Override
  public Connector connector(SourceSettings settings) {
    return new FeedConnector(name(), settings, new CamelFeed(COPY_ONLY.check(settings)));
  }
}
