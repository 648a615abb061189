package io.serai.core.remote;

import io.serai.core.error.SqlState;
import java.util.Locale;
import java.util.Map;

/** How much of a source the warehouse stores. */
public enum Keep {
  /** Every chosen table. */
  COPY,
  /** What lets the views follow a change without asking the source. */
  AUXILIARY,
  /** Only the views, which ask the source for the rows that a change meets. */
  NOTHING;

  public static final String OPTION = "keep";

  /** The mode that a source's options name. */
  public static Keep of(Map<String, String> options) {
    String given = options.getOrDefault(OPTION, COPY.toString());
    for (Keep keep : values()) {
      if (keep.toString().equalsIgnoreCase(given)) {
        return keep;
      }
    }
    throw SqlState.INVALID_PARAMETER_VALUE
        .error("invalid value for option \"%s\": %s".formatted(OPTION, given))
        .hint("Use 'copy', 'auxiliary' or 'nothing'.");
  }

  /** As users write it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
