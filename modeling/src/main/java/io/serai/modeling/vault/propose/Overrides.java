package io.serai.modeling.vault.propose;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.vault.Hashing;
import io.serai.core.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What a person wants instead of the proposal's defaults, from a WITH clause or a mapping sheet.
 */
public record Overrides(Hashing hashing, List<Wish> wishes) {
  public static final Overrides NONE = new Overrides(Hashing.DEFAULT, List.of());

  private static final String CONVENTION = "hash_convention";
  private static final String ALGORITHM = "hash_algorithm";

  public Overrides {
    wishes = List.copyOf(wishes);
  }

  /** Checks their form. {@link Scope} checks what they name. */
  public static Overrides parse(Map<String, String> options) {
    Hashing.Convention convention = Hashing.DEFAULT.convention();
    Hashing.Algorithm algorithm = Hashing.DEFAULT.algorithm();
    List<Wish> wishes = new ArrayList<>();
    for (Map.Entry<String, String> option : options.entrySet()) {
      switch (option.getKey()) {
        case CONVENTION -> convention = choice(option, Hashing.Convention.values());
        case ALGORITHM -> algorithm = choice(option, Hashing.Algorithm.values());
        default -> wishes.addAll(Wish.parse(topic(option.getKey()), option.getValue()));
      }
    }
    return new Overrides(new Hashing(convention, algorithm), wishes);
  }

  List<Wish> wishes(Wish.Topic topic) {
    return wishes.stream().filter(it -> it.topic() == topic).toList();
  }

  /** Options that {@link #parse} reads back. */
  public Map<String, String> options() {
    Map<String, String> options = new LinkedHashMap<>();
    for (Wish wish : wishes) {
      options.merge(spelling(wish.topic()), wish.toString(), (list, next) -> list + ", " + next);
    }
    if (hashing.convention() != Hashing.DEFAULT.convention()) {
      options.put(CONVENTION, spelling(hashing.convention()));
    }
    if (hashing.algorithm() != Hashing.DEFAULT.algorithm()) {
      options.put(ALGORITHM, spelling(hashing.algorithm()));
    }
    return options;
  }

  /** An option's name or value. */
  public static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static Wish.Topic topic(String option) {
    return Arrays.stream(Wish.Topic.values())
        .filter(it -> spelling(it).equals(option))
        .findAny()
        .orElseThrow(
            () ->
                SqlState.INVALID_PARAMETER_VALUE
                    .error("a vault has no option \"" + option + "\"")
                    .hint(
                        "Its options are %s, %s, %s."
                            .formatted(list(Wish.Topic.values()), CONVENTION, ALGORITHM)));
  }

  /** SHA-256 and AutomateDV are written as their makers write them, too. */
  private static <E extends Enum<E>> E choice(Map.Entry<String, String> option, E[] all) {
    String value = option.getValue().strip().replaceAll("[-_]", "");
    return Arrays.stream(all)
        .filter(it -> it.name().equalsIgnoreCase(value))
        .findAny()
        .orElseThrow(
            () ->
                SqlState.INVALID_PARAMETER_VALUE
                    .error(
                        "invalid value for option \"%s\": \"%s\""
                            .formatted(option.getKey(), option.getValue()))
                    .hint("It is one of " + list(all) + "."));
  }

  private static String list(Enum<?>[] all) {
    return Arrays.stream(all).map(Overrides::spelling).collect(joining(", "));
  }
}
