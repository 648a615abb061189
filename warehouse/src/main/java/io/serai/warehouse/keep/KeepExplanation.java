package io.serai.warehouse.keep;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.View;
import io.serai.core.remote.Keep;
import io.serai.sql.planner.Footprint;
import io.serai.sql.planner.Plan;
import io.serai.warehouse.engine.SourceWatch;
import io.serai.warehouse.engine.ViewPlan;
import io.serai.warehouse.engine.ViewPlans;
import io.serai.warehouse.statement.Execution;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The part of EXPLAIN MAINTENANCE that says what a view needs of its sources, in each mode. */
public final class KeepExplanation {
  private final View view;
  private final ViewPlan running;
  private final Execution execution;
  private final Catalog catalog;
  private final SourceWatch sources;
  private final List<MirroredTable> mirrors;
  private final List<String> lines = new ArrayList<>();

  private KeepExplanation(View view, ViewPlan running, Execution execution) {
    this.view = view;
    this.running = running;
    this.execution = execution;
    this.catalog = execution.catalog();
    this.sources = execution.engine().sourceWatch();
    this.mirrors =
        catalog.upstream(List.of(view)).stream()
            .filter(MirroredTable.class::isInstance)
            .map(MirroredTable.class::cast)
            .toList();
  }

  /** Empty for a view that reads no source. */
  public static List<String> of(View view, ViewPlan running, Execution execution) {
    KeepExplanation explanation = new KeepExplanation(view, running, execution);
    if (!explanation.mirrors.isEmpty() && !view.isStartable()) {
      explanation.explain();
    }
    return explanation.lines;
  }

  private void explain() {
    List<MirroredTable> free = mirrors.stream().filter(this::mayBeUnkept).toList();
    if (free.isEmpty()) {
      lines.add("Self-maintainable: yes, from the copies of its tables");
      lines.add("Modes");
      addMode(Keep.COPY, running.plan(), true);
      lines.add("  Its sources allow no other mode");
      return;
    }
    sources.fetchProfiles(free);
    Map<Keep, Plan> plans = new EnumMap<>(Keep.class);
    for (Keep keep : Keep.values()) {
      plans.put(keep, planned(keep, free));
    }
    Plan auxiliary =
        isUsed(Keep.AUXILIARY) ? running.plan() : requireNonNull(plans.get(Keep.AUXILIARY));
    Plan asking = isUsed(Keep.NOTHING) ? running.plan() : requireNonNull(plans.get(Keep.NOTHING));
    List<String> queries = RemoteQueries.of(asking, execution);
    lines.add(
        "Self-maintainable: "
            + (isUsed(Keep.NOTHING)
                ? verdict(asking, !queries.isEmpty())
                : verdict(auxiliary, false)));
    addSection(
        "Auxiliary views",
        Keep.AUXILIARY,
        auxiliaryViews(auxiliary).flatMap(this::describe).toList());
    addSection("Remote queries", Keep.NOTHING, queries);
    lines.add("Modes");
    plans.forEach(
        (keep, plan) ->
            addMode(keep, plan, free.stream().allMatch(it -> catalog.keepOf(it.id()) == keep)));
  }

  private static Stream<Footprint.Table> auxiliaryViews(Plan plan) {
    return plan.footprint().tables().stream().filter(it -> it.role() == Footprint.Role.AUXILIARY);
  }

  private static String verdict(Plan plan, boolean asks) {
    if (asks) {
      return "no, it sends maintenance queries to its sources";
    }
    int count = (int) auxiliaryViews(plan).count();
    return switch (count) {
      case 0 -> "yes, with no auxiliary view";
      case 1 -> "yes, with 1 auxiliary view";
      default -> "yes, with " + count + " auxiliary views";
    };
  }

  private Stream<String> describe(Footprint.Table table) {
    ViewPlans plans = execution.engine().viewPlans();
    String sharers =
        catalog.views().stream()
            .filter(other -> other.id() != view.id())
            .filter(
                other ->
                    Stream.ofNullable(plans.of(other))
                        .anyMatch(it -> it.keptIds().contains(table.id())))
            .map(View::qualifiedName)
            .sorted()
            .collect(joining(", "));
    String title =
        String.format(
            Locale.ROOT,
            "%s  (rows=%.0f bytes=%.0f)",
            table.contents(),
            table.rows(),
            table.bytes());
    return Stream.concat(
        Stream.of(title, "  Why: " + table.reason()),
        sharers.isEmpty() ? Stream.empty() : Stream.of("  Shared with " + sharers));
  }

  private void addSection(String title, Keep keep, List<String> items) {
    lines.add(isUsed(keep) ? title : title + ", if " + Unkept.option(keep));
    (items.isEmpty() ? List.of("None") : items).forEach(item -> lines.add("  " + item));
  }

  private void addMode(Keep keep, Plan plan, boolean isCurrent) {
    Footprint footprint = plan.footprint();
    lines.add(
        String.format(
            Locale.ROOT,
            "  %s%s  (bytes=%.0f cost=%.1f)",
            Unkept.option(keep),
            isCurrent ? ", as now" : "",
            footprint.bytes(),
            footprint.rowCost()));
  }

  /** The plan that the view would get if these tables had the mode. */
  private Plan planned(Keep keep, List<MirroredTable> tables) {
    Set<Long> ids = tables.stream().map(MirroredTable::id).collect(toSet());
    Footing footing = Footing.of(view, catalog, id -> ids.contains(id) ? keep : Keep.COPY);
    execution.cancellation().check();
    return execution
        .engine()
        .viewPlans()
        .plan(view, footing, catalog, execution.transaction().reading().snapshot())
        .plan();
  }

  private boolean isUsed(Keep keep) {
    return running.footing().unkept().containsValue(keep);
  }

  private boolean mayBeUnkept(MirroredTable table) {
    return catalog.keepOf(table.id()) != Keep.COPY || sources.takesQuestions(table);
  }
}
