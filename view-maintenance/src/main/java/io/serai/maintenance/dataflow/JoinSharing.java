package io.serai.maintenance.dataflow;

import io.serai.sql.plan.JoinPart;
import io.serai.sql.plan.JoinShape.Field;
import io.serai.sql.plan.WholeJoin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the {@link WholeJoin} from which each {@link JoinPart} of a dataflow takes its rows. A
 * part keeps no state, so the operators above it never notice. What it read before is freed if
 * nothing else needs it.
 */
final class JoinSharing {
  private JoinSharing() {}

  /** A running join, and the parts whose columns it has. */
  private record Offer(Node node, int width, List<Node> parts) {}

  /**
   * The join for each part that some join can serve: the one that serves the most, then the
   * narrowest, then the first.
   */
  static Map<Node, Node> choose(Collection<Node> nodes) {
    List<Offer> offers = new ArrayList<>();
    for (Node node : nodes) {
      if (node.plan instanceof WholeJoin whole) {
        Set<Field> columns = new HashSet<>(whole.columns());
        columns.removeIf(
            it -> hasLost(node, whole.shape().relations().get(it.input()), it.columnId()));
        List<Node> parts =
            nodes.stream()
                .filter(
                    it ->
                        it.plan instanceof JoinPart part
                            && part.shape().equals(whole.shape())
                            && columns.containsAll(part.columns()))
                .toList();
        offers.add(new Offer(node, whole.columns().size(), parts));
      }
    }
    offers.sort(
        Comparator.<Offer>comparingInt(it -> -it.parts().size()).thenComparingInt(Offer::width));
    Map<Node, Node> chosen = new LinkedHashMap<>();
    offers.forEach(offer -> offer.parts().forEach(part -> chosen.putIfAbsent(part, offer.node())));
    return chosen;
  }

  private static boolean hasLost(Node node, long relation, int columnId) {
    return node.operator instanceof LastingScanOperator scan
        ? scan.hasLost(relation, columnId)
        : node.inputs.stream().anyMatch(input -> hasLost(input, relation, columnId));
  }
}
