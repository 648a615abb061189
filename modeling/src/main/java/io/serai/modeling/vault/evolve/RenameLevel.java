package io.serai.modeling.vault.evolve;

import io.serai.catalog.Relation;
import io.serai.catalog.vault.Amendment.Operator;
import java.util.List;

/** The vault's tables take the names that are proposed now, and the catalog keeps aliases. */
final class RenameLevel implements LevelRule {
  @Override
  public void apply(Level level, Scene scene) {
    Relation was = level.was();
    Relation is = level.is();
    if (was != null && is != null && level.staysIn() && !was.name().equals(is.name())) {
      String detail = was.name() + " is now called " + is.name();
      scene.journal().note(Operator.RENAME_LEVEL, level, null, detail, List.of());
    }
  }
}
