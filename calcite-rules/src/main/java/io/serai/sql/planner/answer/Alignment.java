package io.serai.sql.planner.answer;

import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** A query's select with its inputs in another order, so that a view's inputs come first. */
final class Alignment {
  /** A table that both join with itself can be paired in many ways. */
  private static final int MAX_PAIRINGS = 24;

  private final int[] positions;
  private final Select select;
  private final EqualColumns equalColumns;
  private final Map<EqualColumns, List<Condition>> conditions = new HashMap<>();

  private Alignment(Select query, List<Integer> order) {
    positions = new int[query.offset(order.size())];
    int next = 0;
    for (int input : order) {
      for (int column : query.columnsOf(input)) {
        positions[column] = next++;
      }
    }
    select =
        new Select(
            order.stream().map(query.inputs()::get).toList(),
            query.conditions().stream().map(this::move).toList(),
            query.outputs().stream().map(this::move).toList());
    equalColumns = EqualColumns.of(select);
  }

  /** The select as it is. */
  static Alignment same(Select query) {
    return new Alignment(query, IntStream.range(0, query.inputs().size()).boxed().toList());
  }

  /** The select with one input moved to the front. */
  static Alignment startingWith(int input, Select query) {
    IntStream others = IntStream.range(0, query.inputs().size()).filter(it -> it != input);
    return new Alignment(query, concat(List.of(input), others.boxed().toList()));
  }

  /** Gives the ways to put some inputs first. Many views have the same, so answers are kept. */
  static Function<List<Leaf>, List<Alignment>> finder(Select query) {
    List<Leaf> own = Leaf.of(query.inputs());
    Map<List<Leaf>, List<Alignment>> known = new HashMap<>();
    return wanted ->
        !own.contains(wanted.get(0))
            ? List.of()
            : known.computeIfAbsent(
                wanted,
                first -> {
                  List<List<Integer>> orders = new ArrayList<>();
                  if (wanted.stream().allMatch(it -> count(it, wanted) <= count(it, own))) {
                    pair(wanted, own, List.of(), orders);
                  }
                  return orders.stream().map(order -> new Alignment(query, order)).toList();
                });
  }

  Select select() {
    return select;
  }

  EqualColumns equalColumns() {
    return equalColumns;
  }

  /** An expression over the query's inputs, over them in this order. */
  RexNode move(RexNode expression) {
    return Scalars.move(expression, column -> positions[column]);
  }

  /** What the select still asks of rows in which some columns are known to be equal. */
  List<Condition> conditionsGiven(EqualColumns known) {
    return conditions.computeIfAbsent(
        known,
        first ->
            select.conditions().stream()
                .filter(it -> !known.imply(it))
                .map(it -> Condition.of(known.canonical(it)))
                .toList());
  }

  private static void pair(
      List<Leaf> wanted, List<Leaf> own, List<Integer> chosen, List<List<Integer>> orders) {
    List<Integer> free =
        IntStream.range(0, own.size()).filter(it -> !chosen.contains(it)).boxed().toList();
    if (chosen.size() == wanted.size()) {
      orders.add(concat(chosen, free));
      return;
    }
    for (int input : free) {
      if (orders.size() < MAX_PAIRINGS && own.get(input).equals(wanted.get(chosen.size()))) {
        pair(wanted, own, concat(chosen, List.of(input)), orders);
      }
    }
  }

  private static int count(Leaf leaf, List<Leaf> leaves) {
    return Collections.frequency(leaves, leaf);
  }

  private static List<Integer> concat(List<Integer> first, List<Integer> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
