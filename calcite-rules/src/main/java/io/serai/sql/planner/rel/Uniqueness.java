package io.serai.sql.planner.rel;

import io.serai.core.table.Layout;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Restriction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Proves columns unique. A join asks each input more than once, so answers are remembered. */
final class Uniqueness {
  private final Map<Question, Boolean> answers = new HashMap<>();

  private record Question(RelNode node, ImmutableBitSet columns) {}

  boolean isUnique(RelNode vertex, ImmutableBitSet columns) {
    Question question = new Question(vertex.stripped(), columns);
    Boolean answer = answers.get(question);
    if (answer == null) {
      answer = prove(question.node(), columns);
      answers.put(question, answer);
    }
    return answer;
  }

  private boolean prove(RelNode node, ImmutableBitSet columns) {
    if (node instanceof Constrained own) {
      return own.isUnique(columns, this::isUnique);
    }
    Select select = Select.of(node);
    if (select != null) {
      return select.inputs().size() == 1
          ? isUnique(select, columns)
          : isUnique(keyed(node, select), columns);
    }
    if (node instanceof RelationScan scan) {
      return coversKey(scan.stored().layout(), columns);
    }
    if (node instanceof Aggregate aggregate) {
      return columns.contains(ImmutableBitSet.range(aggregate.getGroupCount()));
    }
    if (node instanceof NaturalJoin join) {
      return isUnique(join, columns);
    }
    if (node instanceof Sort sort && Long.valueOf(1).equals(Rels.countOf(sort.fetch))) {
      return true;
    }
    if (node instanceof Sort || node instanceof Delta) {
      return isUnique(node.getInput(0), columns);
    }
    return node instanceof ConstantRows constant && constant.rows().size() <= 1;
  }

  private static RelNode keyed(RelNode join, Select select) {
    return join instanceof JoinBlock block ? block.keyed() : KeyedJoin.of(select, input -> input);
  }

  private boolean isUnique(Select select, ImmutableBitSet columns) {
    ImmutableBitSet.Builder known = ImmutableBitSet.builder();
    for (int output : columns) {
      int column = Keys.columnOf(select.outputs().get(output));
      if (column >= 0) {
        known.set(column);
      }
    }
    for (RexNode condition : select.conditions()) {
      Restriction fixed = Restriction.of(condition);
      if (fixed != null && fixed.comparison() == Comparison.EQUAL && fixed.column() >= 0) {
        known.set(fixed.column());
      }
    }
    return isUnique(select.inputs().get(0), known.build());
  }

  /** A stored key tells 1.0 from 1.00, so a column that has such variants proves nothing. */
  private static boolean coversKey(Layout layout, ImmutableBitSet columns) {
    for (int position : layout.positions(layout.key())) {
      if (!columns.get(position) || Keys.hasVariants(layout.types().get(position))) {
        return false;
      }
    }
    return !layout.key().isEmpty();
  }

  /** Each input whose row the known variables identify makes its other variables known. */
  private boolean isUnique(NaturalJoin join, ImmutableBitSet columns) {
    List<RelNode> inputs = join.getInputs();
    ImmutableBitSet known =
        ImmutableBitSet.of(columns.asList().stream().map(join.outputs()::get).toList());
    ImmutableBitSet open = ImmutableBitSet.range(inputs.size());
    ImmutableBitSet before;
    do {
      before = open;
      for (int input : before) {
        if (isUnique(inputs.get(input), join.columns(input, known))) {
          known = known.union(ImmutableBitSet.of(join.variables(input)));
          open = open.clear(input);
        }
      }
    } while (!open.equals(before));
    return open.isEmpty();
  }
}
