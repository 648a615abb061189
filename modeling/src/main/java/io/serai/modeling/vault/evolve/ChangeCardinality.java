package io.serai.modeling.vault.evolve;

import io.serai.catalog.vault.Amendment.Operator;

/** A table that was a hub with links to one parent each becomes a many-to-many link, or back. */
final class ChangeCardinality implements LevelRule {
  @Override
  public void apply(Level level, Scene scene) {
    if (level.staysIn() && level.startsAnew() && level.changesForm()) {
      scene.startAnew(level, Operator.CHANGE_CARDINALITY);
    }
  }
}
