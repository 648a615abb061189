package io.serai.sql.planner.keep;

import io.serai.core.remote.Keep;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Divides the expressions over some inputs into what an auxiliary view of one input computes, and
 * what is left to compute from it. It is told each expression that is needed, and then {@linkplain
 * #finish finishes}. No statistic enters, so the same need always gives the same auxiliary view.
 *
 * <p>Meanwhile the table's columns lie after those of all inputs, and are followed by the number of
 * rows and by the sums.
 */
final class Extraction {
  private final List<RelNode> inputs;
  private final int input;
  private final RelationScan table;
  private final Select rows;
  private final ImmutableBitSet replaced;
  private final int offset;
  private final int first;
  private final int end;
  private final List<RexNode> filter = new ArrayList<>();
  private final Parts parts = new Parts();
  private final List<RexNode> addends = new ArrayList<>();

  private Extraction(Select user, int input, Select rows) {
    this.inputs = user.inputs();
    this.input = input;
    this.rows = rows;
    this.table = (RelationScan) rows.inputs().get(0);
    this.replaced = user.columnsOf(input);
    this.offset = user.offset(input);
    this.first = user.offset(inputs.size());
    this.end = first + table.getRowType().getFieldCount();
    rows.conditions().forEach(condition -> filter.add(Scalars.move(condition, at -> at + first)));
  }

  /** Null unless the input only filters and projects an 'auxiliary' table, and cannot fail. */
  static @Nullable Extraction of(Select user, int input, Keeping keeping) {
    Select rows = Select.merged(user.inputs().get(input));
    boolean applies =
        rows.inputs().size() == 1
            && rows.inputs().get(0) instanceof RelationScan scan
            && keeping.of(scan) == Keep.AUXILIARY
            && !Scalars.canFail(rows.conditions())
            && !Scalars.canFail(rows.outputs());
    return applies ? new Extraction(user, input, rows) : null;
  }

  /** An expression over the inputs, in the form that the other methods take. */
  RexNode lift(RexNode expression) {
    return Scalars.replaceLeaves(
        expression,
        leaf ->
            leaf instanceof RexInputRef column && replaced.get(column.getIndex())
                ? Scalars.move(rows.outputs().get(column.getIndex() - offset), at -> at + first)
                : leaf);
  }

  /** Takes what it can of some conditions as its filter, and gives those that are left. */
  List<RexNode> filter(List<RexNode> conditions) {
    List<RexNode> left = new ArrayList<>();
    List<RexNode> late = new ArrayList<>();
    for (RexNode condition : conditions.stream().map(this::lift).toList()) {
      if (Scalars.canFail(condition) || (!late.isEmpty() && inputs.size() == 1)) {
        late.add(condition);
      } else if (isOwn(condition)) {
        filter.add(condition);
      } else {
        left.add(value(condition));
      }
    }
    if (late.isEmpty() || !late.stream().allMatch(this::isOwn) || !Attempt.suits(Rexes.and(late))) {
      late.forEach(condition -> left.add(test(condition)));
    } else {
      Attempt attempt = new Attempt(Attempt.inTurn(late));
      filter.add(attempt.orElse(Scalars.TRUE));
      left.add(unlessFailed(attempt, UnaryOperator.identity(), Scalars.TRUE));
    }
    return left;
  }

  /** Notes a condition that stays. One that can fail keeps its form, which decides its turn. */
  RexNode test(RexNode condition) {
    return Scalars.canFail(condition) ? columnsOf(condition) : value(condition);
  }

  /** Notes that a value is needed, and gives an equal expression over what may be stored. */
  RexNode value(RexNode value) {
    return need(value, false);
  }

  /** As {@link #value}, for a group key. It has fewer values than its operands, so it is stored. */
  RexNode key(RexNode key) {
    return need(key, true);
  }

  /** The sum of an addend that reads only the table, over the rows that a total stands for. */
  RexNode sum(RexNode addend) {
    if (Scalars.canFail(addend) && !Attempt.suits(addend)) {
      return Addends.times(value(addend), count());
    }
    if (Scalars.canFail(addend)) {
      Attempt attempt = new Attempt(addend);
      return unlessFailed(attempt, again -> Addends.times(again, count()), sum(attempt.orNull()));
    }
    if (!addends.contains(addend)) {
      addends.add(addend);
    }
    return Rexes.column(end + 1 + addends.indexOf(addend), RelTypes.typeOf(addend));
  }

  /** The number of rows that a total stands for. */
  RexNode count() {
    return Rexes.column(end, Type.BIGINT);
  }

  /** Whether an expression reads the table and nothing else. */
  boolean isOwn(RexNode expression) {
    ImmutableBitSet columns = Scalars.columns(expression);
    return !columns.isEmpty() && ImmutableBitSet.range(first, end).contains(columns);
  }

  boolean reads(RexNode expression) {
    return Scalars.columns(expression).intersects(ImmutableBitSet.range(first, end));
  }

  /** The least that gives all that has been noted. */
  Contents contents() {
    return Contents.of(table, lower(filter), lower(parts.cheapest()), lower(addends));
  }

  /** The inputs with the auxiliary view in its place, and how to write an expression over them. */
  record Result(List<RelNode> inputs, UnaryOperator<RexNode> place) {
    List<RexNode> place(List<RexNode> expressions) {
      return expressions.stream().map(place).toList();
    }
  }

  Result finish(Keeping keeping) {
    KeptScan kept = KeptScan.auxiliary(contents(), keeping);
    List<RelNode> others = new ArrayList<>(inputs);
    others.set(input, kept);
    return new Result(others, expression -> place(expression, kept));
  }

  private RexNode place(RexNode expression, KeptScan kept) {
    Contents contents = kept.contents();
    if (isOwn(expression) && contents.gives(lower(expression))) {
      return Scalars.move(contents.read(lower(expression)), at -> at + offset);
    }
    if (!(expression instanceof RexInputRef column)) {
      return Scalars.mapOperands(expression, operand -> place(operand, kept));
    }
    int index = column.getIndex();
    if (index >= end) {
      RexNode total =
          index == end ? contents.count() : contents.sum(lower(addends.get(index - end - 1)));
      return Scalars.move(total, at -> at + offset);
    }
    int growth = kept.getRowType().getFieldCount() - replaced.cardinality();
    return index < offset ? column : Scalars.move(column, at -> at + growth);
  }

  private RexNode need(RexNode expression, boolean isKey) {
    if (!isOwn(expression) || Rexes.isRelabel(expression)) {
      return Scalars.mapOperands(expression, operand -> need(operand, isKey));
    }
    if (!Scalars.canFail(expression)) {
      parts.add(expression, isKey ? 0 : Parts.width(expression));
      return expression;
    }
    if (!Attempt.suits(expression) || (!isKey && !Parts.isNarrower(expression))) {
      return Scalars.mapOperands(expression, this::value);
    }
    Attempt attempt = new Attempt(expression);
    parts.add(attempt.orNull(), isKey ? 0 : Parts.width(expression));
    return unlessFailed(attempt, UnaryOperator.identity(), attempt.orNull());
  }

  /** A result or, for a row that failed, a second attempt, which raises the error in the view. */
  private RexNode unlessFailed(Attempt attempt, UnaryOperator<RexNode> ofRetry, RexNode result) {
    attempt.evidence().forEach(part -> parts.add(part, 0));
    return Rexes.caseOf(
        RelTypes.typeOf(result), List.of(attempt.failed(), ofRetry.apply(attempt.retry()), result));
  }

  private RexNode columnsOf(RexNode expression) {
    return Scalars.replaceLeaves(expression, this::value);
  }

  private RexNode lower(RexNode expression) {
    return Scalars.move(expression, at -> at - first);
  }

  private List<RexNode> lower(Collection<RexNode> expressions) {
    return expressions.stream().map(this::lower).toList();
  }
}
