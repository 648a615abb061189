package io.serai.sql.planner.keep;

import com.google.common.collect.Sets;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.planner.cost.Costs;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** The expressions that are needed of a table. Each is stored, unless its columns take less. */
final class Parts {
  private static final double BOOLEAN_WIDTH = 0.125;
  private static final double DOCUMENT_WIDTH = 16;

  /** These give a piece of their first operand. */
  private static final Set<String> PIECES =
      Set.of("substring", "substr", "left", "right", "split_part", "->", "->>", "#>", "#>>");

  private final Map<RexNode, Double> widths = new LinkedHashMap<>();

  /** About how many words a value takes. */
  static double width(RexNode value) {
    Routine routine = Rexes.routineOf(value);
    if (routine != null && PIECES.contains(routine.name())) {
      return columnWidths(columns(value)) / 2;
    }
    Type type = RelTypes.typeOf(value);
    return switch (type.kind()) {
      case BOOLEAN -> BOOLEAN_WIDTH;
      case JSON, JSONB, ARRAY -> DOCUMENT_WIDTH;
      default -> Costs.width(type);
    };
  }

  static boolean isNarrower(RexNode value) {
    return width(value) < columnWidths(columns(value));
  }

  /** The columns that an expression reads. */
  static Set<RexNode> columns(RexNode expression) {
    Set<RexNode> columns = new LinkedHashSet<>();
    if (expression instanceof RexInputRef) {
      columns.add(expression);
    }
    Scalars.operands(expression).forEach(operand -> columns.addAll(columns(operand)));
    return columns;
  }

  void add(RexNode part, double width) {
    widths.merge(part, width, Math::min);
  }

  /** What to store, from which every part can be computed. */
  Set<RexNode> cheapest() {
    Set<RexNode> plain = Set.copyOf(Sets.filter(widths.keySet(), RexInputRef.class::isInstance));
    List<Cluster> clusters = new ArrayList<>();
    for (RexNode part : widths.keySet()) {
      Cluster own = new Cluster(Set.of(part), Set.copyOf(Sets.difference(columns(part), plain)));
      List<Cluster> met = clusters.stream().filter(own::meets).toList();
      clusters.removeAll(met);
      clusters.add(met.stream().reduce(own, Cluster::with));
    }
    Set<RexNode> stored = new HashSet<>(plain);
    for (Cluster cluster : clusters) {
      double computed = cluster.parts().stream().mapToDouble(widths::get).sum();
      // Where neither takes less, the columns serve more views.
      stored.addAll(
          computed < columnWidths(cluster.columns()) ? cluster.parts() : cluster.columns());
    }
    return stored;
  }

  private static double columnWidths(Set<RexNode> columns) {
    return columns.stream().mapToDouble(Parts::width).sum();
  }

  /** Parts that have columns in common which nothing else needs, and those columns. */
  private record Cluster(Set<RexNode> parts, Set<RexNode> columns) {
    boolean meets(Cluster other) {
      return !Collections.disjoint(columns, other.columns);
    }

    Cluster with(Cluster other) {
      return new Cluster(
          Set.copyOf(Sets.union(parts, other.parts)),
          Set.copyOf(Sets.union(columns, other.columns)));
    }
  }
}
