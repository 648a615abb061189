package io.serai.sql.function;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The choice of an overload, in the steps of "Type Conversion" in PostgreSQL's manual. */
final class Resolution {
  private final String name;
  private final List<@Nullable Type> arguments;
  private final List<Type> typed;

  Resolution(String name, List<@Nullable Type> arguments) {
    this.name = name;
    this.arguments = arguments;
    this.typed = arguments.stream().filter(Objects::nonNull).toList();
  }

  Signature resolve() {
    if (Library.overloads(name).isEmpty() && Unsupported.isInPostgres(name)) {
      throw SeraiException.unsupported(noun() + " " + name);
    }
    List<Overload> best = best();
    if (best.size() != 1) {
      throw best.isEmpty() ? undefined() : ambiguous();
    }
    Overload chosen = best.get(0);
    if (Unsupported.covers(chosen)) {
      throw SeraiException.unsupported(noun() + " " + spelling());
    }
    Instance instance = Objects.requireNonNull(Instance.of(chosen, arguments));
    List<Type> parameters = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      parameters.add(instance.parameter(chosen.parameter(i), arguments.get(i)));
    }
    Type result = instance.result(chosen);
    return new Signature(
        name, parameters, chosen.returnsSet() ? Type.listOf(result) : result, chosen);
  }

  /** The overloads that the arguments can be implicitly cast to. */
  List<Overload> applicable() {
    return keep(Library.overloads(name), it -> Instance.of(it, arguments) != null);
  }

  SeraiException undefined() {
    String message =
        isOperator()
            ? "operator does not exist: " + spelling()
            : "function " + spelling() + " does not exist";
    return SqlState.UNDEFINED_FUNCTION
        .error(message)
        .hint(
            "No "
                + noun()
                + " matches the given name and argument types."
                + " You might need to add explicit type casts.");
  }

  private List<Overload> best() {
    List<Overload> candidates = applicable();
    if (isOperator() && arguments.size() == 2 && typed.size() == 1) {
      Formal known = new Formal.Exact(typed.get(0).withoutModifiers());
      List<Overload> alike = keep(candidates, it -> it.parameters().equals(List.of(known, known)));
      if (!alike.isEmpty()) {
        return alike;
      }
    }
    candidates = keepMost(candidates, Resolution::isExact);
    candidates =
        keepMost(
            candidates,
            (given, taken) ->
                isExact(given, taken)
                    || (Category.prefers(taken)
                        && Category.of(taken) == Category.of(given.kind())));
    return candidates.size() > 1 ? byKnownType(byCategory(candidates)) : candidates;
  }

  private static boolean isExact(Type given, Formal taken) {
    return taken instanceof Formal.Exact && taken.admits(given);
  }

  /** The candidates for which the test holds at the most typed arguments. */
  private List<Overload> keepMost(List<Overload> candidates, BiPredicate<Type, Formal> test) {
    int most = candidates.stream().mapToInt(it -> count(it, test)).max().orElse(0);
    return keep(candidates, it -> count(it, test) == most);
  }

  private int count(Overload overload, BiPredicate<Type, Formal> test) {
    int count = 0;
    for (int i = 0; i < arguments.size(); i++) {
      Type argument = arguments.get(i);
      count += argument != null && test.test(argument, overload.parameter(i)) ? 1 : 0;
    }
    return count;
  }

  /** An untyped argument is a string if it can be; else the candidates must agree on a category. */
  private List<Overload> byCategory(List<Overload> candidates) {
    List<Overload> kept = candidates;
    for (int position : untypedPositions()) {
      List<Formal> taken = candidates.stream().map(it -> it.parameter(position)).toList();
      List<Category> categories = taken.stream().map(Category::of).distinct().toList();
      if (categories.size() > 1 && !categories.contains(Category.STRING)) {
        return candidates;
      }
      Category category = categories.size() > 1 ? Category.STRING : categories.get(0);
      List<Formal> within = keep(taken, formal -> Category.of(formal) == category);
      List<Formal> preferred = keep(within, Category::prefers);
      List<Formal> wanted = preferred.isEmpty() ? within : preferred;
      kept = keep(kept, it -> wanted.contains(it.parameter(position)));
    }
    return kept.isEmpty() ? candidates : kept;
  }

  /** If the typed arguments all have one kind, the others are taken to have it too. */
  private List<Overload> byKnownType(List<Overload> candidates) {
    if (typed.stream().map(Type::kind).distinct().count() != 1) {
      return candidates;
    }
    List<@Nullable Type> assumed = Collections.nCopies(arguments.size(), typed.get(0));
    List<Overload> kept = keep(candidates, it -> Instance.of(it, assumed) != null);
    return kept.size() == 1 ? kept : candidates;
  }

  private int[] untypedPositions() {
    return IntStream.range(0, arguments.size()).filter(i -> arguments.get(i) == null).toArray();
  }

  private SeraiException ambiguous() {
    String message =
        isOperator()
            ? "operator is not unique: " + spelling()
            : "function " + spelling() + " is not unique";
    return SqlState.AMBIGUOUS_FUNCTION
        .error(message)
        .hint(
            "Could not choose a best candidate "
                + noun()
                + ". You might need to add explicit type casts.");
  }

  private boolean isOperator() {
    return arguments.size() >= 1
        && arguments.size() <= 2
        && name.chars().allMatch(c -> "+-*/<>=~!@#%^&|`?".indexOf(c) >= 0);
  }

  private String noun() {
    return isOperator() ? "operator" : "function";
  }

  private String spelling() {
    List<String> names = new ArrayList<>();
    arguments.forEach(type -> names.add(type == null ? "unknown" : type.name()));
    if (!isOperator()) {
      return name + "(" + String.join(", ", names) + ")";
    }
    names.add(names.size() - 1, name);
    return String.join(" ", names);
  }

  private static <T> List<T> keep(List<T> items, Predicate<T> test) {
    return items.stream().filter(test).toList();
  }
}
