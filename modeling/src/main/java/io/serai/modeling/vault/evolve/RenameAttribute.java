package io.serai.modeling.vault.evolve;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.vault.Amendment.Operator;
import io.serai.catalog.vault.Mapping;
import java.util.List;
import java.util.stream.Stream;

/** The vault's columns take the names that are proposed now, and the catalog keeps aliases. */
final class RenameAttribute implements LevelRule {
  @Override
  public void apply(Level level, Scene scene) {
    Relation was = level.was();
    Relation is = level.is();
    Mapping mapping = level.proposed();
    if (was == null || is == null || mapping == null || !level.staysIn() || !level.goesOn()) {
      return;
    }
    Stream<Integer> attributes =
        mapping.satellites().stream().flatMap(it -> it.fields().stream()).map(it -> it.source());
    for (int id : Stream.concat(mapping.identity().stream(), attributes).toList()) {
      Attribute column = is.column(id);
      Attribute old = was.numbered(column.number());
      if (old != null && !old.name().equals(column.name())) {
        String detail = old.name() + " is now called " + column.name();
        scene.journal().note(Operator.RENAME_ATTRIBUTE, level, column.name(), detail, List.of());
      }
    }
  }
}
