package io.serai.modeling.vault.evolve;

import io.serai.catalog.vault.Amendment.Operator;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import java.util.List;

/** The link of a dropped foreign key stays with its history, and its relationships have gone. */
final class DeleteRelationship implements LevelRule {
  @Override
  public void apply(Level level, Scene scene) {
    Mapping was = level.stored();
    if (was == null || !level.goesOn()) {
      return;
    }
    for (Reference reference : was.references()) {
      if (!scene.succession().isContinued(reference.tracking())) {
        scene.remains().keep(reference);
        String detail = "it no longer loads " + scene.stored().name(reference.link());
        List<Long> tables = List.of(reference.link(), reference.tracking());
        scene.journal().note(Operator.DELETE_RELATIONSHIP, level, null, detail, tables);
      }
    }
  }
}
