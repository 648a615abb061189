package io.serai.modeling.vault.evolve;

import io.serai.catalog.vault.Amendment.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operator on a column. The first rule that applies decides. */
interface AttributeRule {
  List<AttributeRule> ALL =
      List.of(
          new AddAttribute(),
          new DeleteAttribute(),
          new RenameLabels(),
          new WidenDomain(),
          new NarrowDomain(),
          new ChangeDomain());

  Operator operator();

  /** Says what it has done; null if it does not apply. */
  @Nullable String apply(AttributeChange change);
}
