package io.serai.sql.function;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.util.ArrayList;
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
    List<Type> parameters = new ArrayList<>();
    for (Kind kind : chosen.parameters()) {
      Type argument = arguments.get(parameters.size());
      parameters.add(argument != null && argument.kind() == kind ? argument : typeOf(kind));
    }
    return new Signature(name, parameters, typeOf(chosen.result()), chosen);
  }

  /** The overloads that the arguments can be implicitly cast to. */
  List<Overload> applicable() {
    return keep(Library.overloads(name), this::accepts);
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
      Kind known = typed.get(0).kind();
      List<Overload> alike = keep(candidates, it -> it.parameters().equals(List.of(known, known)));
      if (!alike.isEmpty()) {
        return alike;
      }
    }
    candidates = keepMost(candidates, (given, taken) -> given == taken);
    candidates =
        keepMost(
            candidates,
            (given, taken) ->
                given == taken
                    || (Category.prefers(taken) && Category.of(taken) == Category.of(given)));
    return candidates.size() > 1 ? byKnownType(byCategory(candidates)) : candidates;
  }

  private boolean accepts(Overload overload) {
    List<Kind> parameters = overload.parameters();
    if (parameters.size() != arguments.size()) {
      return false;
    }
    for (int i = 0; i < parameters.size(); i++) {
      Type argument = arguments.get(i);
      if (argument != null && !Casts.isImplicit(argument.kind(), parameters.get(i))) {
        return false;
      }
    }
    return !parameters.contains(Kind.ENUM)
        || enums().stream().map(Type::enumName).distinct().count() == 1;
  }

  /** The candidates for which the test holds at the most typed arguments. */
  private List<Overload> keepMost(List<Overload> candidates, BiPredicate<Kind, Kind> test) {
    int most = candidates.stream().mapToInt(it -> count(it, test)).max().orElse(0);
    return keep(candidates, it -> count(it, test) == most);
  }

  private int count(Overload overload, BiPredicate<Kind, Kind> test) {
    int count = 0;
    for (int i = 0; i < arguments.size(); i++) {
      Type argument = arguments.get(i);
      count += argument != null && test.test(argument.kind(), overload.parameters().get(i)) ? 1 : 0;
    }
    return count;
  }

  /** An untyped argument is a string if it can be; else the candidates must agree on a category. */
  private List<Overload> byCategory(List<Overload> candidates) {
    List<Overload> kept = candidates;
    for (int position : untypedPositions()) {
      List<Kind> kinds = candidates.stream().map(it -> it.parameters().get(position)).toList();
      List<Category> categories = kinds.stream().map(Category::of).distinct().toList();
      if (categories.size() > 1 && !categories.contains(Category.STRING)) {
        return candidates;
      }
      Category category = categories.size() > 1 ? Category.STRING : categories.get(0);
      List<Kind> within = keep(kinds, kind -> Category.of(kind) == category);
      List<Kind> preferred = keep(within, Category::prefers);
      List<Kind> wanted = preferred.isEmpty() ? within : preferred;
      kept = keep(kept, it -> wanted.contains(it.parameters().get(position)));
    }
    return kept.isEmpty() ? candidates : kept;
  }

  /** If the typed arguments all have one kind, the others are taken to have it too. */
  private List<Overload> byKnownType(List<Overload> candidates) {
    if (typed.stream().map(Type::kind).distinct().count() != 1) {
      return candidates;
    }
    Kind known = typed.get(0).kind();
    List<Overload> kept =
        keep(candidates, it -> it.parameters().stream().allMatch(p -> Casts.isImplicit(known, p)));
    return kept.size() == 1 ? kept : candidates;
  }

  private int[] untypedPositions() {
    return IntStream.range(0, arguments.size()).filter(i -> arguments.get(i) == null).toArray();
  }

  private List<Type> enums() {
    return keep(typed, type -> type.kind() == Kind.ENUM);
  }

  private Type typeOf(Kind kind) {
    return kind == Kind.ENUM ? enums().get(0) : Type.of(kind);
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
    arguments.forEach(type -> names.add(type == null ? "unknown" : Casts.nameOf(type)));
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
