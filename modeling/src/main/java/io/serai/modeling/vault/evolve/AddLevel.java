package io.serai.modeling.vault.evolve;

import io.serai.catalog.vault.Amendment.Operator;
import io.serai.catalog.vault.Mapping;
import java.util.List;

/** A new table joins. One that takes a dropped table's name and key goes on with its history. */
final class AddLevel implements LevelRule {
  @Override
  public void apply(Level level, Scene scene) {
    Mapping mapping = level.proposed();
    if (mapping == null || level.staysIn()) {
      return;
    }
    if (level.startsAnew()) {
      scene.startAnew(level, Operator.ADD_LEVEL);
      return;
    }
    String target = scene.proposed().name(mapping.target());
    String detail = level.goesOn() ? "it goes on with the history of " : "it loads ";
    scene.journal().note(Operator.ADD_LEVEL, level, null, detail + target, List.of());
  }
}
