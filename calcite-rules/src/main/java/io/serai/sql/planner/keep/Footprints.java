package io.serai.sql.planner.keep;

import io.serai.core.remote.Keep;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.plan.Clock;
import io.serai.sql.planner.Footprint;
import io.serai.sql.planner.Footprint.Role;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.cost.Costs;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.explain.MaintenanceExplanation;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Says what a finished plan stores, and why. */
public final class Footprints {
  private final Estimator estimator;
  private final Keeping keeping;
  private final Labels labels = new Labels();
  private final Map<Long, RelationScan> scans = new LinkedHashMap<>();
  private final Map<Long, Set<String>> reasons = new HashMap<>();
  private final Set<Long> auxiliary = new HashSet<>();
  private final Set<List<Object>> visited = new HashSet<>();

  /** What some rows are to the view. */
  private enum Use {
    ITS_ROWS,
    ITS_TOTALS,
    AUXILIARY
  }

  /** What needs some rows. */
  private record Reader(String reason, Use use) {
    static Reader needing(String reason) {
      return new Reader(reason, Use.AUXILIARY);
    }
  }

  private Footprints(Estimator estimator, Keeping keeping) {
    this.estimator = estimator;
    this.keeping = keeping;
  }

  public static Footprint of(RelNode root, Estimator estimator, Keeping keeping) {
    Footprints footprints = new Footprints(estimator, keeping);
    footprints.visit(root, new Reader("the view's rows are read from it", Use.ITS_ROWS));
    return new Footprint(
        footprints.scans.values().stream().map(footprints::describe).toList(),
        MaintenanceExplanation.rowCost(root, estimator, keeping));
  }

  private void visit(RelNode node, Reader reader) {
    if (!visited.add(List.of(node, reader))) {
      return;
    }
    if (node instanceof RelationScan scan) {
      note(scan, reader);
    }
    for (int input = 0; input < node.getInputs().size(); input++) {
      visit(node.getInput(input), readerOf(node, input, reader));
    }
  }

  private void note(RelationScan scan, Reader reader) {
    long id = scan.stored().id();
    if (scan instanceof KeptScan kept && kept.table().keep() == Keep.NOTHING) {
      visit(kept.input(), Reader.needing("the view's own state is worked out from it"));
    } else if (reader.use() == Use.AUXILIARY) {
      auxiliary.add(id);
    }
    if (id != Clock.RELATION && !keeping.lacks(id)) {
      scans.putIfAbsent(id, scan);
      reasons.computeIfAbsent(id, unused -> new LinkedHashSet<>()).add(reader.reason());
    }
  }

  /** The nearest operator that must remember its input is what needs the rows. */
  private Reader readerOf(RelNode node, int input, Reader above) {
    if (node instanceof NaturalJoin join) {
      return Reader.needing(probes(join, input));
    }
    if (node instanceof Aggregate aggregate) {
      String calls = labels.aggregate(aggregate);
      if (!OwnState.addsUp(aggregate)) {
        return ExtremesApart.rejoins(aggregate)
            ? above
            : Reader.needing("after a delete, " + calls + " needs the values that are left");
      }
      return switch (above.use()) {
        case ITS_ROWS -> new Reader("it holds the view's own totals", Use.ITS_TOTALS);
        case ITS_TOTALS -> Reader.needing("the view adds up the groups of " + calls);
        case AUXILIARY -> above;
      };
    }
    if (!(node instanceof Explainable own) || own.stored(labels).isEmpty()) {
      return above;
    }
    if (node.getInputs().size() == 2) {
      String other = either(tablesOf(node.getInput(1 - input)));
      return Reader.needing("a change of " + other + " is matched with it");
    }
    // A top-N or a window of the view's own groups asks for nothing more than those.
    boolean overGroups = Select.merged(node.getInput(0)).inputs().get(0) instanceof Aggregate;
    return above.use() == Use.ITS_ROWS && overGroups
        ? above
        : Reader.needing("\"" + own.title(labels) + "\" needs every row");
  }

  private String probes(NaturalJoin join, int probed) {
    Map<String, Set<String>> changes = new LinkedHashMap<>();
    for (int changed = 0; changed < join.terms().size(); changed++) {
      for (NaturalJoin.Lookup lookup : join.terms().get(changed)) {
        if (lookup.input() == probed) {
          List<String> columns = labels.columns(join.getInput(probed));
          List<String> key =
              join.indexKey(lookup).parts().stream().map(it -> columns.get(it.position())).toList();
          changes
              .computeIfAbsent(
                  key.isEmpty() ? "" : " by " + Labels.list(key), unused -> new LinkedHashSet<>())
              .addAll(tablesOf(join.getInput(changed)));
        }
      }
    }
    return changes.entrySet().stream()
        .map(it -> "a change of " + either(it.getValue()) + " probes it" + it.getKey())
        .collect(Collectors.joining("; "));
  }

  private Footprint.Table describe(RelationScan scan) {
    long id = scan.stored().id();
    String reason = String.join("; ", Objects.requireNonNull(reasons.get(id)));
    if (!(scan instanceof KeptScan kept)) {
      double rows = estimator.rows(scan);
      return new Footprint.Table(
          id, Role.COPY, scan.stored().name(), reason, rows, bytes(scan, rows));
    }
    // A bag stores equal rows once.
    boolean isSet =
        kept.contents().hasTotals()
            || Constraints.isUnique(kept, ImmutableBitSet.range(kept.getRowType().getFieldCount()));
    double rows = estimator.rows(isSet ? kept : Rels.distinct(kept));
    Role role = auxiliary.contains(id) ? Role.AUXILIARY : Role.OWN_STATE;
    double keptRows = rows * shareWithParent(kept);
    return new Footprint.Table(id, role, words(kept), reason, keptRows, bytes(kept, keptRows));
  }

  private double shareWithParent(KeptScan kept) {
    KeptScan parent = kept.parent();
    return parent == null
        ? 1
        : shareWithParent(parent)
            * estimator.rows(parent)
            / estimator.rows(parent.contents().table());
  }

  private String words(KeptScan kept) {
    Select rows = kept.contents().rows().merged();
    KeptScan parent = kept.parent();
    List<RexNode> values = kept.contents().values();
    List<String> columns = new ArrayList<>(kept.columns(labels));
    for (int at = values.size() - 1; at >= 0; at--) {
      if (Attempt.isEvidence(values.get(at))) {
        columns.remove(at);
      }
    }
    boolean isFiltered =
        rows.inputs().size() == 1
            && rows.inputs().get(0) instanceof RelationScan
            && !rows.conditions().isEmpty();
    return "%s %s of %s%s%s"
        .formatted(
            kept.contents().hasTotals() ? "totals" : "rows",
            Labels.list(columns),
            String.join(", ", tablesOf(kept)),
            isFiltered ? " where " + labels.conditions(rows) : "",
            parent == null ? "" : " that join the kept rows of " + Labels.source(parent.input()));
  }

  /** The names of the relations whose changes reach a node. */
  private static Set<String> tablesOf(RelNode node) {
    Set<String> names = new LinkedHashSet<>();
    for (RelNode below : Nodes.all(node)) {
      if (below instanceof KeptScan kept) {
        names.addAll(tablesOf(kept.input()));
      } else if (below instanceof RelationScan scan) {
        names.add(scan.stored().name());
      }
    }
    return names;
  }

  private static String either(Set<String> tables) {
    return tables.isEmpty() ? "the other input" : String.join(" or ", tables);
  }

  private static double bytes(RelNode node, double rows) {
    return Math.max(1, rows) * Long.BYTES * Costs.width(node);
  }
}
