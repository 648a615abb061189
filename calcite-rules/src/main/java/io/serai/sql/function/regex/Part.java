package io.serai.sql.function.regex;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A piece of a pattern, which can work out what its groups capture in a stretch of text. */
abstract class Part {
  final Nfa.Fragment fragment;
  final Traits traits;
  final Dfa ends;

  /** The numbers of the groups within it. */
  final int[] groups;

  Part(Machines machines, Nfa.Fragment fragment, Traits traits, List<Part> parts, int... own) {
    this.fragment = fragment;
    this.traits = traits;
    this.ends = machines.forward(fragment);
    this.groups =
        IntStream.concat(
                Arrays.stream(own), parts.stream().flatMapToInt(part -> Arrays.stream(part.groups)))
            .toArray();
  }

  /**
   * Sets the groups for a stretch that the fragment is known to match. Only a back reference can
   * make it fail, and then it leaves no group set.
   */
  abstract boolean divide(Captures captures, int from, int to);
}
