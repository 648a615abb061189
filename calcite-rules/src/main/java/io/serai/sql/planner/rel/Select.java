package io.serai.sql.planner.rel;

import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * π(σ(R₁ × … × Rₙ)): filters, projections and inner joins in the one form that rules work on. The
 * expressions see the columns of all inputs laid end to end.
 */
public record Select(List<RelNode> inputs, List<RexNode> conditions, List<RexNode> outputs) {
  /** Each use of a column copies its expression, so nested queries could grow exponentially. */
  private static final int MAX_GROWTH = 1000;

  /** A filter, a projection with any filter just below it, or a join; null for other nodes. */
  public static @Nullable Select of(RelNode vertex) {
    RelNode node = vertex.stripped();
    if (node instanceof Project project) {
      return project.getInput().stripped() instanceof Filter filter
          ? filtering(filter, project.getProjects())
          : new Select(project.getInputs(), List.of(), project.getProjects());
    }
    if (node instanceof Filter filter) {
      return filtering(filter, Rexes.columns(filter));
    }
    if (node instanceof Join join) {
      return new Select(
          join.getInputs(), Conditions.conjuncts(join.getCondition()), Rexes.columns(join));
    }
    return node instanceof JoinBlock block ? block.select() : null;
  }

  /** All rows and columns of one input. */
  public static Select from(RelNode input) {
    return new Select(List.of(input), List.of(), Rexes.columns(input));
  }

  /** Any node, with the filters and projections at its top merged, down to the first join. */
  public static Select merged(RelNode node) {
    return from(node).merged();
  }

  /** This, with the filters and projections below it merged in, down to the first join. */
  public Select merged() {
    Select inner = inputs.size() == 1 ? of(inputs.get(0)) : null;
    Select merged = inner == null ? null : inline(0, inner);
    return merged == null ? this : merged.merged();
  }

  /** The rows of a node that meet some conditions. */
  public static RelNode filter(RelNode input, List<RexNode> conditions) {
    return conditions.isEmpty() ? input : new OrderedFilter(input, Rexes.and(conditions));
  }

  /** No rows, of a node's types. */
  public static RelNode emptyLike(RelNode node) {
    return new ConstantRows(node.getCluster(), RelTypes.typesOf(node), List.of());
  }

  public Select withConditions(List<RexNode> others) {
    return new Select(inputs, others, outputs);
  }

  public Select withOutputs(List<RexNode> others) {
    return new Select(inputs, conditions, others);
  }

  /** The position of an input's first column. */
  public int offset(int input) {
    int offset = 0;
    for (int i = 0; i < input; i++) {
      offset += width(i);
    }
    return offset;
  }

  /** The positions of an input's columns. */
  public ImmutableBitSet columnsOf(int input) {
    return ImmutableBitSet.range(offset(input), offset(input + 1));
  }

  /** The inputs that an expression reads, as bits. */
  public long inputsOf(RexNode expression) {
    long read = 0;
    int input = 0;
    int end = width(0);
    for (int column : Scalars.columns(expression)) {
      while (column >= end) {
        end += width(++input);
      }
      read |= 1L << input;
    }
    return read;
  }

  /** The one input that an expression reads, or -1. */
  public int onlyInputOf(RexNode expression) {
    long read = inputsOf(expression);
    return Long.bitCount(read) == 1 ? Long.numberOfTrailingZeros(read) : -1;
  }

  /** An expression that reads one input, as that input sees it. */
  public RexNode within(int input, RexNode expression) {
    int offset = offset(input);
    return Scalars.move(expression, column -> column - offset);
  }

  /** The columns of all inputs. */
  public List<RexNode> columns() {
    List<RexNode> columns = new ArrayList<>();
    for (RelNode input : inputs) {
      for (var field : input.getRowType().getFieldList()) {
        columns.add(new RexInputRef(columns.size(), field.getType()));
      }
    }
    return columns;
  }

  /**
   * This, with one input replaced by what it is made of, whose conditions come first. Null if that
   * would be too large.
   */
  public @Nullable Select inline(int input, Select inner) {
    if (inputs.size() + inner.inputs.size() - 1 > JoinBlock.MAX_INPUTS) {
      return null;
    }
    int offset = offset(input);
    int growth = inner.offset(inner.inputs.size()) - width(input);
    List<RexNode> columns = columns();
    for (int i = offset; i < columns.size(); i++) {
      columns.set(
          i,
          i < offset + width(input)
              ? Scalars.move(inner.outputs.get(i - offset), column -> column + offset)
              : new RexInputRef(i + growth, columns.get(i).getType()));
    }
    List<RelNode> merged = new ArrayList<>(inputs);
    merged.remove(input);
    merged.addAll(input, inner.inputs);
    Select result = over(merged, columns::get);
    List<RexNode> all = new ArrayList<>(Scalars.move(inner.conditions, column -> column + offset));
    all.addAll(result.conditions);
    return result.size() > size() + inner.size() + MAX_GROWTH ? null : result.withConditions(all);
  }

  /** The same expressions over other inputs, given what each column is there. */
  public Select over(List<RelNode> others, IntFunction<RexNode> columns) {
    return new Select(
        others, Scalars.substitute(conditions, columns), Scalars.substitute(outputs, columns));
  }

  /** A {@link JoinBlock}, or for one input as little as is needed of a projection over a filter. */
  public RelNode toRel() {
    if (inputs.size() > 1) {
      return new JoinBlock(inputs, conditions, outputs);
    }
    RelNode filtered = filter(inputs.get(0), conditions);
    return RexUtil.isIdentity(outputs, filtered.getRowType())
        ? filtered
        : Rels.project(filtered, outputs);
  }

  private static Select filtering(Filter filter, List<RexNode> outputs) {
    return new Select(filter.getInputs(), Conditions.conjuncts(filter.getCondition()), outputs);
  }

  private int width(int input) {
    return inputs.get(input).getRowType().getFieldCount();
  }

  private long size() {
    long size = 0;
    for (RexNode condition : conditions) {
      size += condition.nodeCount();
    }
    for (RexNode output : outputs) {
      size += output.nodeCount();
    }
    return size;
  }
}
