package io.serai.modeling.vault.evolve;

import io.serai.catalog.vault.Amendment.Operator;

/** Another business key means other hash keys, so the table gets a new hub or link. */
final class ChangeGranularity implements LevelRule {
  @Override
  public void apply(Level level, Scene scene) {
    if (level.staysIn() && level.startsAnew() && !level.changesForm()) {
      scene.startAnew(level, Operator.CHANGE_GRANULARITY);
    }
  }
}
