package io.serai.modeling.vault.evolve;

import static java.util.stream.Collectors.toSet;

import io.serai.catalog.vault.Amendment.Operator;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import java.util.List;
import java.util.Set;

/** A new foreign key gets a link, which the loader fills from the rows that are there. */
final class AddRelationship implements LevelRule {
  @Override
  public void apply(Level level, Scene scene) {
    Mapping was = level.stored();
    Mapping is = level.proposed();
    if (was == null || is == null || !level.staysIn() || !level.goesOn()) {
      return;
    }
    Set<Long> known = was.references().stream().map(Reference::tracking).collect(toSet());
    for (Reference reference : is.references()) {
      if (!known.contains(scene.succession().predecessor(reference.tracking()))) {
        String detail = "it loads " + scene.proposed().name(reference.link());
        scene.journal().note(Operator.ADD_RELATIONSHIP, level, null, detail, List.of());
      }
    }
  }
}
