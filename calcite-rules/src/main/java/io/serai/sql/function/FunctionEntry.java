package io.serai.sql.function;

import static java.util.Objects.requireNonNull;

import io.serai.core.type.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One overload of a function, as {@code pg_proc} describes it.
 *
 * @param parameters the OIDs of their types
 * @param volatility {@code i} if it depends on its arguments alone, else {@code s} or {@code v}
 * @param source the method that computes it
 */
public record FunctionEntry(
    String name,
    List<Integer> parameters,
    int defaults,
    boolean variadic,
    int result,
    boolean returnsSet,
    boolean strict,
    char volatility,
    String source) {

  /** The OIDs of the types that stand for others, by their names. */
  public static final Map<String, Integer> PSEUDO_TYPES =
      Map.of(
          "record",
          Kind.RECORD.oid(),
          "anyarray",
          Kind.ARRAY.oid(),
          "any",
          2276,
          "anyelement",
          2283,
          "anynonarray",
          2776,
          "anyenum",
          3500,
          "anycompatible",
          5077,
          "anycompatiblearray",
          5078,
          "unknown",
          705);

  /** The functions that SQL can call by name, in the order of their names and parameters. */
  public static List<FunctionEntry> all() {
    return Library.named()
        .filter(overload -> overload.routine().name().matches("\\w+"))
        .map(FunctionEntry::of)
        .sorted(Comparator.comparing(entry -> entry.name() + entry.parameters()))
        .toList();
  }

  private static FunctionEntry of(Overload overload) {
    Routine routine = overload.routine();
    return new FunctionEntry(
        routine.name(),
        overload.parameters().stream().map(FunctionEntry::oid).toList(),
        overload.defaults().size(),
        overload.variadic(),
        oid(overload.result()),
        overload.returnsSet(),
        overload.isStrict(),
        routine.readsSystem() ? 's' : 'i',
        routine.toString());
  }

  private static int oid(Formal formal) {
    if (formal instanceof Formal.Exact exact) {
      return exact.type().oid();
    }
    String name =
        formal == Formal.Family.ENUM ? "anyenum" : formal.toString().toLowerCase(Locale.ROOT);
    return requireNonNull(PSEUDO_TYPES.get(name));
  }
}
