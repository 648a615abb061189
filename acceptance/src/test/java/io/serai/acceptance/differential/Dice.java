package io.serai.acceptance.differential;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one source of chance in a run. It notes its {@link Throws}, and can show given ones again.
 * Zero must always choose what is plainest.
 */
final class Dice {
  private static final String WHOLE = "whole";

  private final @Nullable Random random;
  private Throws given;
  private Throws shown = Throws.none(WHOLE);

  Dice(long seed) {
    this.random = new Random(seed);
    this.given = Throws.none(WHOLE);
  }

  /** Dice that show these numbers, and zeros where they run out. */
  Dice(Throws given) {
    this.random = null;
    this.given = given;
  }

  Throws shown() {
    return shown;
  }

  /** Makes a part whose numbers are kept apart, so that it can shrink and leave the rest alone. */
  <T> T part(String kind, Supplier<T> make) {
    Throws outerGiven = given;
    Throws outerShown = shown;
    long earlier = shown.parts().stream().filter(it -> it.kind().equals(kind)).count();
    given =
        given.parts().stream()
            .filter(it -> it.kind().equals(kind))
            .skip(earlier)
            .findFirst()
            .orElse(Throws.none(kind));
    shown = Throws.none(kind);
    outerShown.parts().add(shown);
    T made = make.get();
    given = outerGiven;
    shown = outerShown;
    return made;
  }

  int below(int bound) {
    int next = shown.numbers().size();
    int number;
    if (random == null) {
      number = next < given.numbers().size() ? given.numbers().get(next) % bound : 0;
    } else {
      number = random.nextInt(bound);
    }
    shown.numbers().add(number);
    return number;
  }

  boolean oneIn(int odds) {
    return below(odds) == odds - 1;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  <T> List<T> several(int least, int most, Supplier<T> make) {
    return Stream.generate(make).limit(least + below(most - least + 1)).toList();
  }

  /** Some texts with commas between them. */
  String list(int least, int most, Supplier<String> make) {
    return String.join(", ", several(least, most, make));
  }
}
