package io.serai.modeling.vault.propose;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way to identify a table's rows. The first rule that applies decides. */
interface Rule {
  /** Null if it does not apply. */
  @Nullable Identity apply(Candidate table);

  static Identity identify(Candidate table, KeyProbe probe) {
    return Stream.of(
            new GivenKey(),
            new NestedRows(),
            new ManyToMany(),
            new KeptKey(),
            new ReferencedKey(),
            new PrimaryKey(),
            new UniqueConstraint(),
            new GuessedKey(probe),
            new WholeRow())
        .map(rule -> rule.apply(table))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }
}
