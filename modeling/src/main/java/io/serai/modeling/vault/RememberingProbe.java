package io.serai.modeling.vault;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.modeling.vault.propose.KeyProbe;
import io.serai.warehouse.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks another probe each question once, for several proposals over the same rows. */
final class RememberingProbe implements KeyProbe {
  private final KeyProbe probe;
  private final Map<List<?>, List<Row>> samples = new HashMap<>();
  private final Map<List<?>, Boolean> keys = new HashMap<>();

  RememberingProbe(KeyProbe probe) {
    this.probe = probe;
  }

  @Override
  public List<Row> sample(Relation table, List<Attribute> columns, int limit) {
    return samples.computeIfAbsent(
        List.of(table.id(), columns, limit), first -> probe.sample(table, columns, limit));
  }

  @Override
  public boolean identifies(Relation table, List<Attribute> columns) {
    return keys.computeIfAbsent(
        List.of(table.id(), columns), first -> probe.identifies(table, columns));
  }
}
