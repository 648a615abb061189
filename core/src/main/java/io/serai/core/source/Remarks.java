package io.serai.core.source;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a source's catalog says of a table for people's sake. No plan relies on it.
 *
 * @param columns the comments of columns, by their local ids
 */
public record Remarks(@Nullable String comment, Map<Integer, String> columns, List<Rule> rules) {
  public static final Remarks NONE = new Remarks(null, Map.of(), List.of());

  /**
   * A constraint that the source enforces.
   *
   * @param columns the local ids of those that it reads
   * @param check its condition in the source's dialect; null if it says that they are unique
   */
  public record Rule(String name, List<Integer> columns, @Nullable String check) {
    public Rule {
      columns = List.copyOf(columns);
    }
  }

  public Remarks {
    columns = Collections.unmodifiableMap(new TreeMap<>(columns));
    rules = List.copyOf(rules);
  }

  /** Without what concerns other columns than these. */
  public Remarks about(List<Integer> shown) {
    Map<Integer, String> kept = new TreeMap<>(columns);
    kept.keySet().retainAll(shown);
    return new Remarks(
        comment, kept, rules.stream().filter(it -> shown.containsAll(it.columns())).toList());
  }
}
