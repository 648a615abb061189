package io.serai.warehouse.engine;

import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.core.value.Durations;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.keep.Immutable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The WITH clause of a view. */
public final class ViewOptions {
  private static final String MAX_STALENESS = "max_staleness";
  private static final String SUSPEND = "suspend";

  private ViewOptions() {}

  /** How far behind its sources a view may be read; null for any distance. */
  public static @Nullable Duration maxStaleness(View view) {
    String text = view.options().get(MAX_STALENESS);
    return text == null ? null : positiveInterval(text);
  }

  /** The values by name. Refuses options that are unknown or malformed. */
  public static Map<String, String> checked(List<Statement.Option> given, boolean materialized) {
    Map<String, String> options = new HashMap<>();
    for (Statement.Option option : given) {
      String name = option.name().text();
      if (name.equals(View.ON_DROP)) {
        checkOnDrop(option.value());
      } else if (name.equals(MAX_STALENESS) && materialized) {
        positiveInterval(option.value());
      } else if (!name.equals(Immutable.OPTION) || !materialized) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error("unrecognized parameter \"" + name + "\"")
            .hint(
                "A view takes %s, and a materialized one also %s and %s."
                    .formatted(View.ON_DROP, MAX_STALENESS, Immutable.OPTION));
      }
      options.put(name, option.value());
    }
    return options;
  }

  /** The same for a pathway, whose tables are views that no person has written. */
  public static Map<String, String> checkedForPathway(List<Statement.Option> given) {
    Map<String, String> options = checked(given, true);
    if (options.containsKey(Immutable.OPTION)) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("a pathway takes no parameter \"" + Immutable.OPTION + "\"")
          .hint("Give it to a materialized view of the source's own tables.");
    }
    return options;
  }

  private static void checkOnDrop(String value) {
    if (!value.equals(SUSPEND) && !value.equals(View.VOID)) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("invalid value for option \"%s\": %s".formatted(View.ON_DROP, value))
          .detail("Valid values are \"%s\" and \"%s\".".formatted(SUSPEND, View.VOID));
    }
  }

  private static Duration positiveInterval(String text) {
    Duration length = Durations.parse(text);
    if (length.isNegative() || length.isZero()) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(MAX_STALENESS + " must be greater than zero");
    }
    return length;
  }
}
