package io.serai.sql.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a function whose arguments may be passed by name.
 *
 * @param defaults the text of the last parameters' values
 */
public record NamedParameters(List<String> names, List<String> defaults) {
  /** Null if the function's parameters have no names here. */
  public static @Nullable NamedParameters of(String function) {
    return Library.overloads(function).stream()
        .filter(overload -> !overload.names().isEmpty())
        .map(overload -> new NamedParameters(overload.names(), overload.defaults()))
        .findFirst()
        .orElse(null);
  }

  public @Nullable String defaultOf(int position) {
    int index = position - (names.size() - defaults.size());
    return index < 0 ? null : defaults.get(index);
  }
}
