package io.serai.warehouse.engine;

import static java.util.stream.Collectors.toSet;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.planner.Plan;
import io.serai.warehouse.keep.Footing;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A materialized view's plan, and what it was chosen by.
 *
 * @param revision that of the definition which it runs
 * @param inputs under the names that they had then
 * @param sizes how many rows each table that it scans had then, by id
 */
public record ViewPlan(
    Plan plan, long revision, Footing footing, List<Relation> inputs, Map<Long, Long> sizes) {

  /** What the view and its kept tables scan, other than those. */
  static Set<Long> inputsOf(Plan plan) {
    Set<Long> relations = new HashSet<>(PlanNodes.relations(plan.root()));
    plan.kept().forEach(table -> relations.addAll(PlanNodes.relations(table.input())));
    relations.removeIf(KeptTable::owns);
    return relations;
  }

  public boolean readsClock() {
    return sizes.containsKey(Clock.RELATION);
  }

  /** Whether it runs the view as a catalog defines it. */
  boolean suits(View view, Catalog catalog) {
    return revision == view.revision() && footing.equals(Footing.of(view, catalog));
  }

  /** The ids of what it stores of sources that are not copied. */
  public Set<Long> keptIds() {
    return plan.kept().stream().map(KeptTable::id).collect(toSet());
  }
}
