package io.serai.routes.files;

import io.serai.core.source.Connector;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceType;
import io.serai.routes.feed.FeedConnector;
import io.serai.routes.option.CopyOnly;
import java.util.Set;

/** {@code CREATE SOURCE … TYPE files}: a folder whose files fill the tables declared in it. */
public final class FilesSourceType implements SourceType {
  private static final CopyOnly COPY_ONLY =
      new CopyOnly(
          "a files source",
          "a file that was replaced or removed cannot be read again",
          "Use keep = 'copy', and declare only the columns that you need.");

  @Override
  public String name() {
    return "files";
  }

  @Override
  public Set<String> alterableOptions() {
    return CopyOnly.withKeep(FilesFeed.OPTIONS);
  }

  @Override
  public String redact(String option, String value) {
    return value;
  }

  @Override
  public Connector connector(SourceSettings settings) {
    return new FeedConnector(name(), settings, new FilesFeed(COPY_ONLY.check(settings)));
  }
}
