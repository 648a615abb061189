package io.serai.sql.planner.keep;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.serai.core.remote.Keep;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.planner.Promises;
import io.serai.sql.planner.Promises.Reference;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Keys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Stores only the rows of a table whose parent is stored (Quass, Gupta, Mumick and Widom, 1996).
 *
 * <pre>A ⋈[f = k] P = (A ⋉[f = k] P) ⋈[f = k] P</pre>
 *
 * <p>A ⋉ P follows from A's change alone if f is a foreign key to the primary key k, and all that
 * decides whether a row is in P is immutable: then a parent never comes or goes while it has
 * children. P may itself be reduced. Of several parents, the one with the most conditions serves.
 */
public final class ForeignKeyRule extends SelectRule {
  private final Promises promises;

  /** Reducing one use of these would store them twice. */
  private final Multiset<Long> uses = HashMultiset.create();

  public ForeignKeyRule(RelNode root, Promises promises) {
    this.promises = promises;
    for (RelNode node : Nodes.all(root)) {
      for (RelNode input : node.getInputs()) {
        if (input instanceof KeptScan scan) {
          uses.add(scan.table().id());
        }
      }
    }
  }

  @Override
  protected @Nullable Select rewrite(Select join) {
    if (join.inputs().size() < 2 || promises.references().isEmpty()) {
      return null;
    }
    Family family = new Family(join);
    List<RelNode> inputs =
        IntStream.range(0, join.inputs().size()).mapToObj(family::input).toList();
    return new Select(inputs, join.conditions(), join.outputs());
  }

  /** Whether its key and the promises fix which rows an auxiliary view has. */
  private boolean isSteady(KeptScan scan) {
    StoredTable table = scan.contents().table().stored();
    return scan.deciders().stream()
        .allMatch(id -> table.layout().key().contains(id) || promises.isImmutable(table.id(), id));
  }

  /** The inputs of one join, each reduced after its parents. */
  private final class Family {
    private final Select join;
    private final Equalities equalities;
    private final List<Select> inputs;
    private final Map<Integer, KeptScan> reduced = new HashMap<>();
    private final Set<Integer> begun = new HashSet<>();

    Family(Select join) {
      this.join = join;
      this.equalities = new Equalities(join);
      this.inputs = join.inputs().stream().map(Select::merged).toList();
    }

    RelNode input(int input) {
      KeptScan scan = reduce(input);
      Select rows = inputs.get(input);
      return scan == null || scan.equals(auxiliary(input))
          ? join.inputs().get(input)
          : new Select(List.of(scan), rows.conditions(), rows.outputs()).toRel();
    }

    /** Null if it is no auxiliary view, or is among its own ancestors. */
    private @Nullable KeptScan reduce(int input) {
      KeptScan scan = auxiliary(input);
      if (scan != null && begun.add(input)) {
        boolean mayBeReduced = uses.count(scan.table().id()) == 1;
        reduced.put(input, mayBeReduced ? best(input, scan) : scan);
      }
      return reduced.get(input);
    }

    private KeptScan best(int child, KeptScan scan) {
      List<KeptScan> choices = new ArrayList<>(List.of(scan));
      for (Reference key : promises.references()) {
        for (int input = 0; input < inputs.size(); input++) {
          KeptScan parent = joinsBy(key, child, input) ? reduce(input) : null;
          if (parent != null && parent.conditionCount() > 0 && isSteady(parent)) {
            choices.add(scan.reducedBy(parent, key));
          }
        }
      }
      return Collections.max(
          choices,
          Comparator.comparingInt(KeptScan::conditionCount).thenComparing(it -> it.table().id()));
    }

    private boolean joinsBy(Reference key, int child, int parent) {
      KeptScan above = auxiliary(parent);
      return child != parent
          && above != null
          && !above.contents().hasTotals()
          && Set.copyOf(key.key())
              .equals(Set.copyOf(above.contents().table().stored().layout().key()))
          && IntStream.range(0, key.key().size())
              .allMatch(
                  at ->
                      areEqual(
                          child,
                          stored(child, key.table(), key.columns().get(at)),
                          parent,
                          stored(parent, key.parent(), key.key().get(at))));
    }

    /** Whether the join equates two stored columns whose equal values are held alike. */
    private boolean areEqual(
        int child, @Nullable RexNode foreign, int parent, @Nullable RexNode key) {
      return foreign != null
          && key != null
          && areHeldAlike(RelTypes.typeOf(foreign), RelTypes.typeOf(key))
          && equalities.classes().stream()
              .anyMatch(it -> is(it.get(child), child, foreign) && is(it.get(parent), parent, key));
    }

    private boolean is(@Nullable RexNode member, int input, RexNode stored) {
      return member != null
          && join.within(input, member) instanceof RexInputRef column
          && Keys.unwrapped(inputs.get(input).outputs().get(column.getIndex())).equals(stored);
    }

    /** A table's column as an input's auxiliary view stores it; null if it does not. */
    private @Nullable RexNode stored(int input, long table, int column) {
      Contents contents = requireNonNull(auxiliary(input)).contents();
      int position = contents.table().stored().id() == table ? contents.positionOf(column) : -1;
      return position < 0 ? null : contents.value(contents.values().get(position));
    }

    private @Nullable KeptScan auxiliary(int input) {
      List<RelNode> below = inputs.get(input).inputs();
      return below.size() == 1
              && below.get(0) instanceof KeptScan scan
              && scan.table().keep() == Keep.AUXILIARY
          ? scan
          : null;
    }

    private static boolean areHeldAlike(Type a, Type b) {
      return (a.kind().isInteger() && b.kind().isInteger())
          || (a.hasOneForm()
              && (a.equals(b) || (a.withoutModifiers().hasOneForm() && a.isHeldLike(b))));
    }
  }
}
