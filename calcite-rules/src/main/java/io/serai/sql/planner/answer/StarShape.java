package io.serai.sql.planner.answer;

import static java.util.stream.Collectors.toSet;

import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.planner.join.Nulls;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * The star of a Startable, in the terms of its columns. A table's column that it does not hold is
 * given a place after those, so that it is known by its position if a query needs it.
 *
 * @param width how many of the table's columns are real
 * @param order the positions of the columns of its layout
 * @param members the fact, and then the dimensions
 */
record StarShape(StoredTable table, int width, List<Integer> order, List<Member> members) {
  /**
   * One use of a table.
   *
   * @param columns where each of its stored columns is
   * @param join the equalities that find its row, each as the set of its two sides
   */
  record Member(long table, List<RexNode> columns, Set<Set<RexNode>> join) {
    /** A column that is NULL in no row that the join finds. The fact has none. */
    @Nullable RexNode key() {
      List<RexNode> sides = join.stream().flatMap(Set::stream).toList();
      return columns.stream()
          .filter(it -> sides.stream().anyMatch(side -> Nulls.isNull(side, Scalars.columns(it))))
          .findFirst()
          .orElse(null);
    }
  }

  /** Null unless the query is a table with others left-joined to it. */
  static @Nullable StarShape of(View view, StoredTable stored, Select top) {
    Reader reader = new Reader();
    List<RexNode> outputs = reader.read(top);
    if (outputs == null) {
      return null;
    }
    List<Type> types = new ArrayList<>(stored.layout().types());
    List<String> names = new ArrayList<>(stored.columnNames());
    List<RexNode> places = new ArrayList<>();
    for (RexNode column : reader.columns) {
      int position = outputs.indexOf(column);
      if (position < 0) {
        position = types.size();
        types.add(RelTypes.typeOf(column));
        names.add("absent " + position);
      }
      places.add(Rexes.column(position, types.get(position)));
    }
    return new StarShape(
        new StoredTable(stored.id(), stored.name(), Layout.bag(types), names, Set.of()),
        outputs.size(),
        StarLayout.of(view).order().stream().map(column -> column.id() - 1).toList(),
        reader.members.stream().map(member -> placed(member, places)).toList());
  }

  /** The two sides of an equality, in no order; for any other condition, nothing. */
  static Set<RexNode> sides(RexNode condition) {
    return condition.isA(SqlKind.EQUALS) ? Set.copyOf(Scalars.operands(condition)) : Set.of();
  }

  private static Member placed(Member member, List<RexNode> places) {
    return new Member(
        member.table(),
        Scalars.substitute(member.columns(), places::get),
        member.join().stream()
            .map(sides -> Set.copyOf(Scalars.substitute(List.copyOf(sides), places::get)))
            .collect(toSet()));
  }

  /** Writes a node's columns over those of all the tables, laid end to end. */
  private static final class Reader {
    private final List<RexNode> columns = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();

    @Nullable List<RexNode> read(Select select) {
      RelNode input = ViewShape.below(select);
      List<RexNode> below = input == null || !select.conditions().isEmpty() ? null : read(input);
      return below == null ? null : Scalars.substitute(select.outputs(), below::get);
    }

    private @Nullable List<RexNode> read(RelNode node) {
      if (node instanceof RelationScan scan) {
        int offset = columns.size();
        List<RexNode> own = Scalars.move(Rexes.columns(scan), column -> column + offset);
        columns.addAll(own);
        members.add(new Member(scan.stored().id(), own, Set.of()));
        return own;
      }
      if (node instanceof MatchJoin join) {
        return join.kind() == MatchJoin.Kind.LEFT ? read(join) : null;
      }
      Select select = Select.of(node);
      return select == null ? null : read(select);
    }

    private @Nullable List<RexNode> read(MatchJoin join) {
      List<RexNode> left = read(join.left());
      List<RexNode> right = read(join.right());
      if (left == null || right == null) {
        return null;
      }
      List<RexNode> both = Stream.concat(left.stream(), right.stream()).toList();
      Set<Set<RexNode>> equalities =
          Scalars.substitute(join.conditions(), both::get).stream()
              .map(StarShape::sides)
              .collect(toSet());
      Member last = members.remove(members.size() - 1);
      members.add(new Member(last.table(), last.columns(), equalities));
      return equalities.isEmpty() || equalities.contains(Set.<RexNode>of()) ? null : both;
    }
  }
}
