package io.serai.modeling.vault.evolve;

import io.serai.catalog.Relation;
import io.serai.catalog.vault.Amendment.Operator;
import io.serai.catalog.vault.Reference;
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
    if (level.proposed() != null) {
      level.proposed().references().forEach(it -> noteIfDisplaced(level, it, scene));
    }
  }

  /** A link whose name goes to a new one leaves no alias, so old queries change their meaning. */
  private static void noteIfDisplaced(Level level, Reference reference, Scene scene) {
    Long stored = scene.succession().predecessor(reference.link());
    if (stored == null) {
      return;
    }
    String name = scene.stored().name(stored);
    boolean isTaken =
        scene.proposed().tables().values().stream()
            .anyMatch(
                it -> it.name().equals(name) && scene.succession().predecessor(it.id()) == null);
    if (isTaken) {
      String detail = name + " is now called " + scene.proposed().name(reference.link());
      scene.journal().note(Operator.RENAME_LEVEL, level, null, detail, List.of());
    }
  }
}
