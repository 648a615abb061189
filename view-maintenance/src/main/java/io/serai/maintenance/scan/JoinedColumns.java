package io.serai.maintenance.scan;

import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbers the columns of a join's inputs, so that those that its keys make equal share a number.
 */
final class JoinedColumns {
  /** For each input, the number of each column. */
  private final List<List<Integer>> numbers = new ArrayList<>();

  private final List<Place> outputs;

  private record Place(int input, int column) {}

  JoinedColumns(PlanNode.Join join) {
    int next = 0;
    for (PlanNode input : join.inputs()) {
      int width = input.types().size();
      numbers.add(new ArrayList<>(IntStream.range(next, next + width).boxed().toList()));
      next += width;
    }
    int last = numbers.size() - 1;
    List<Place> running = placesOf(last);
    for (Term.Probe probe : join.terms().get(last).probes()) {
      List<SearchKey.Part> parts = probe.indexKey().equalities();
      for (int i = 0; i < parts.size(); i++) {
        equate(running.get(probe.key().get(i)), new Place(probe.input(), parts.get(i).position()));
      }
      List<Place> both = new ArrayList<>(running);
      both.addAll(placesOf(probe.input()));
      running = probe.keep().stream().map(both::get).toList();
    }
    outputs = running;
  }

  List<Integer> ofInput(int input) {
    return numbers.get(input);
  }

  int ofOutput(int column) {
    return numberOf(outputs.get(column));
  }

  private List<Place> placesOf(int input) {
    return IntStream.range(0, ofInput(input).size()).mapToObj(i -> new Place(input, i)).toList();
  }

  private int numberOf(Place place) {
    return numbers.get(place.input).get(place.column);
  }

  private void equate(Place one, Place other) {
    int kept = numberOf(one);
    int dropped = numberOf(other);
    numbers.forEach(its -> its.replaceAll(number -> number == dropped ? kept : number));
  }
}
