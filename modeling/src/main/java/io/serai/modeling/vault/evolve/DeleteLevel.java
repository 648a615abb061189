package io.serai.modeling.vault.evolve;

import io.serai.catalog.vault.Amendment.Operator;
import io.serai.catalog.vault.Mapping;
import java.util.List;

/** A dropped table's hub, satellites and links stay with their history, and its rows have gone. */
final class DeleteLevel implements LevelRule {
  @Override
  public void apply(Level level, Scene scene) {
    Mapping mapping = level.stored();
    if (mapping != null && level.wasLoading() && level.proposed() == null) {
      scene.remains().keep(mapping.withState(Mapping.State.RETIRED));
      String detail = "it no longer loads " + scene.stored().name(mapping.target());
      scene.journal().note(Operator.DELETE_LEVEL, level, null, detail, List.of());
    }
  }
}
