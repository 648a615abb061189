package io.serai.modeling.vault.evolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.serai.catalog.Relation;
import io.serai.catalog.vault.Amendment.Operator;
import io.serai.catalog.vault.Mapping;
import java.util.List;

/** One operator on a table or its relationships. Every rule is tried on every table. */
interface LevelRule {
  List<LevelRule> ALL =
      List.of(
          new AddLevel(),
          new DeleteLevel(),
          new RenameLevel(),
          new ChangeCardinality(),
          new ChangeGranularity(),
          new RenameAttribute(),
          new DeleteRelationship(),
          new AddRelationship());

  /**
   * What the rules work on. All that is proposed gets made, so they decide only about the rest of
   * what is stored.
   */
  record Scene(
      Model stored, Model proposed, Succession succession, Remains remains, Journal journal) {
    /** Archives a table's history, since its hash keys mean nothing in the new model. */
    void startAnew(Level level, Operator operator) {
      Mapping was = requireNonNull(level.stored());
      Mapping is = requireNonNull(level.proposed());
      Relation table = requireNonNull(level.is());
      String key =
          is.identity().stream()
              .map(id -> table.column(id).name())
              .collect(joining(", ", "(", ")"));
      String detail = "%s starts anew, with the key %s".formatted(proposed.name(is.target()), key);
      journal.note(operator, level, null, detail, remains.discard(was));
    }
  }

  void apply(Level level, Scene scene);
}
