package io.serai.modeling.vault.propose;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way to identify a table's rows. The first rule that applies decides. */
interface Rule {
  /** Null if it does not apply. */
  @Nullable Identity apply(Candidate table);

  static Identity identify(Candidate table, KeyProbe probe) {
    Identity special = first(table, new GivenKey(), new NestedRows());
    if (special != null) {
      return special;
    }
    Identity hub =
        first(
            table,
            new KeptKey(),
            new ReferencedKey(),
            new PrimaryKey(),
            new UniqueConstraint(),
            new GuessedKey(probe),
            new WholeRow());
    return ManyToMany.insteadOf(requireNonNull(hub), table);
  }

  private static @Nullable Identity first(Candidate table, Rule... rules) {
    return Stream.of(rules)
        .map(rule -> rule.apply(table))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
