package io.serai.sql.planner.answer;

import static java.util.Objects.requireNonNull;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.answer.StarShape.Member;
import io.serai.sql.planner.index.OrderedScan;
import io.serai.sql.planner.join.Nulls;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Writes a tree of joins over a Startable, from its fact upwards. */
record StarJoins(StarShape star) {
  /**
   * A node's rows.
   *
   * @param select whose first input starts with all the columns of the Startable
   */
  record Form(Select select, int joinsSaved) {}

  /** Null if no fact is found, or errors would meet other rows. */
  @Nullable Form over(RelNode node) {
    if (node instanceof RelationScan scan) {
      Member fact = star.members().get(0);
      if (scan.stored().id() != fact.table()) {
        return null;
      }
      RelNode wide = new OrderedScan(node.getCluster(), star.table(), star.order());
      return new Form(new Select(List.of(wide), List.of(), fact.columns()), 0);
    }
    if (node instanceof MatchJoin join) {
      return join.kind() == MatchJoin.Kind.FULL ? null : overMatch(join);
    }
    Select select = Select.of(node);
    if (select == null || hasFallibleKey(select)) {
      return null;
    }
    Form best = null;
    for (int input = 0; input < select.inputs().size(); input++) {
      Form form = overInput(select, input);
      best = form != null && (best == null || form.joinsSaved > best.joinsSaved) ? form : best;
    }
    return best;
  }

  /** With the fact in one of its inputs. */
  private @Nullable Form overInput(Select select, int input) {
    Form below = over(select.inputs().get(input));
    boolean onlyProjects = select.inputs().size() == 1 && select.conditions().isEmpty();
    if (below == null || (!onlyProjects && Scalars.canFail(below.select.conditions()))) {
      return null;
    }
    Select joined = Alignment.startingWith(input, select).select().inline(0, below.select);
    if (joined == null) {
      return null;
    }
    int saved = below.joinsSaved;
    for (Select less = withoutAny(joined); less != null; less = withoutAny(joined)) {
      joined = less;
      saved++;
    }
    return new Form(joined, saved);
  }

  /** The select without one of its dimensions; null if it has none. */
  private @Nullable Select withoutAny(Select select) {
    for (int input = 1; input < select.inputs().size(); input++) {
      for (Member member : membersFor(select.inputs().get(input))) {
        Select replaced = replaced(select, input, member);
        List<RexNode> rest =
            beyondJoin(select.conditions(), select.columnsOf(input), replaced.conditions(), member);
        if (rest != null) {
          List<RexNode> safe = rest.stream().filter(it -> !Scalars.canFail(it)).toList();
          if (!Nulls.areRejected(safe, Scalars.columns(member.columns()))) {
            rest.add(0, isFound(member, select.inputs().get(input), replaced.outputs()));
          }
          return replaced.withConditions(rest);
        }
      }
    }
    return null;
  }

  private @Nullable Form overMatch(MatchJoin join) {
    Form left = over(join.left());
    if (left == null
        || Scalars.canFail(left.select.conditions())
        || Scalars.canFail(join.conditions())) {
      return null;
    }
    Select padded = join.kind() == MatchJoin.Kind.LEFT ? withoutMatch(join, left.select) : null;
    return padded != null
        ? new Form(padded, left.joinsSaved + 1)
        : new Form(keepingMatch(join, left.select), left.joinsSaved);
  }

  /** A left join with a dimension, whose further conditions only make its columns NULL. */
  private @Nullable Select withoutMatch(MatchJoin join, Select left) {
    Select right = Select.merged(join.right());
    RelNode table = ViewShape.below(right);
    if (table == null || Scalars.canFail(right.conditions())) {
      return null;
    }
    for (Member member : membersFor(table)) {
      Select own = right.over(left.inputs(), member.columns()::get);
      List<RexNode> outputs = new ArrayList<>(left.outputs());
      outputs.addAll(own.outputs());
      List<RexNode> rest =
          beyondJoin(
              join.conditions(),
              join.pairs().columnsOf(1),
              Scalars.substitute(join.conditions(), outputs::get),
              member);
      if (rest != null) {
        rest.addAll(own.conditions());
        boolean isWhole = rest.isEmpty();
        rest.add(0, isFound(member, table, List.of()));
        outputs
            .subList(left.outputs().size(), outputs.size())
            .replaceAll(it -> isWhole && it instanceof RexInputRef ? it : onlyIf(rest, it));
        return left.withOutputs(outputs);
      }
    }
    return null;
  }

  /** The Startable's columns go through the join, so that later dimensions find them. */
  private Select keepingMatch(MatchJoin join, Select left) {
    int width = star.table().columnNames().size();
    List<RexNode> outputs = new ArrayList<>(left.columns().subList(0, width));
    outputs.addAll(left.outputs());
    RelNode wider =
        join.with(
            left.withOutputs(outputs).toRel(),
            join.right(),
            Scalars.move(join.conditions(), column -> column + width));
    List<RexNode> columns = Rexes.columns(wider);
    List<RexNode> shown = new ArrayList<>(columns.subList(width, columns.size()));
    for (int i = 0; i < left.outputs().size(); i++) {
      shown.set(i, columns.get(outputs.indexOf(left.outputs().get(i))));
    }
    return Select.from(wider).withOutputs(shown);
  }

  private List<Member> membersFor(RelNode node) {
    return star.members().stream()
        .filter(it -> node instanceof RelationScan scan && scan.stored().id() == it.table())
        .filter(it -> it.key() != null)
        .toList();
  }

  /** The select with a member's columns in the place of an input's. */
  private static Select replaced(Select select, int input, Member member) {
    List<RelNode> inputs = new ArrayList<>(select.inputs());
    inputs.remove(input);
    List<RexNode> columns = new Select(inputs, List.of(), List.of()).columns();
    columns.addAll(select.offset(input), member.columns());
    return select.over(inputs, columns::get);
  }

  /**
   * The conditions but those that join a table as a member; null unless those are all there.
   *
   * @param written the conditions while they still read the table, whose columns are given
   */
  private static @Nullable List<RexNode> beyondJoin(
      List<RexNode> written, ImmutableBitSet table, List<RexNode> conditions, Member member) {
    List<RexNode> rest = new ArrayList<>();
    Set<Set<RexNode>> found = new HashSet<>();
    for (int i = 0; i < conditions.size(); i++) {
      Set<RexNode> sides = StarShape.sides(conditions.get(i));
      if (member.join().contains(sides) && Scalars.columns(written.get(i)).intersects(table)) {
        found.add(sides);
      } else {
        rest.add(conditions.get(i));
      }
    }
    return found.equals(member.join()) ? rest : null;
  }

  /** Tests a column that is NULL in no match: if possible, one that is read anyway. */
  private static RexNode isFound(Member member, RelNode scan, List<RexNode> outputs) {
    ImmutableBitSet read = Scalars.columns(outputs);
    RexNode best = requireNonNull(member.key());
    for (int i = 0; i < member.columns().size(); i++) {
      RexNode column = member.columns().get(i);
      if (read.contains(Scalars.columns(column)) && Constraints.isNotNull(scan, i)) {
        best = column;
      }
    }
    return Rexes.not(Rexes.isNull(best));
  }

  private static RexNode onlyIf(List<RexNode> conditions, RexNode value) {
    Type type = RelTypes.typeOf(value);
    return Rexes.caseOf(type, List.of(Rexes.and(conditions), value, Scalars.nullOf(type)));
  }

  /** Such a key is computed for every row of its table, joined or not. */
  private static boolean hasFallibleKey(Select select) {
    return select.conditions().stream()
        .anyMatch(
            it ->
                it.isA(SqlKind.EQUALS)
                    && Long.bitCount(select.inputsOf(it)) > 1
                    && Scalars.canFail(it));
  }
}
