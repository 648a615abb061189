package io.serai.sql.planner.share;

import io.serai.sql.plan.JoinShape;
import io.serai.sql.plan.JoinShape.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The views' uses of joins, by shape. It decides which of them share, and what must be joined. */
public final class Families {
  /** For a view that is planned as if it were the only one. */
  public static final Families NONE = new Families(Stream.empty());

  /**
   * Fewer views do as well with plans of their own, which can add rows up before they join them.
   */
  private static final int LEAST_MEMBERS = 4;

  /** The whole join has a load of 1, and wider rows than any one view needs. */
  private static final double LEAST_LOAD = 2;

  private final Map<JoinShape, Family> byShape = new HashMap<>();

  private static final class Family {
    final Set<Field> columns = new HashSet<>();
    final Set<Set<Field>> brought = new HashSet<>();
    int members;
    double load;
  }

  public Families(Stream<JoinUse> uses) {
    uses.forEach(
        use -> {
          Family family = byShape.computeIfAbsent(use.shape(), first -> new Family());
          family.columns.addAll(use.columns());
          family.members++;
          family.load += use.load();
          if (use.brought() != null) {
            family.brought.add(use.brought());
          }
        });
  }

  /** How a use that is not among these should be planned. */
  JoinUse admit(JoinShape shape, Set<Field> columns, double load, Predicate<Field> exists) {
    Family others = byShape.getOrDefault(shape, new Family());
    if (!pays(others.members + 1, others.load + load)) {
      return new JoinUse(shape, columns, load, false, null);
    }
    Set<Field> all = new HashSet<>(columns);
    others.columns.stream().filter(exists).forEach(all::add);
    return new JoinUse(shape, columns, load, true, others.brought.contains(all) ? null : all);
  }

  /**
   * What planning a view again would mend, given its uses, which are among these: for each that
   * does not suit its family, the columns that the family needs. Empty if all is in order.
   */
  public List<Set<Field>> unmet(List<JoinUse> uses) {
    List<Set<Field>> unmet = new ArrayList<>();
    for (JoinUse use : uses) {
      Family family = byShape.getOrDefault(use.shape(), new Family());
      boolean pays = pays(family.members, family.load);
      if (pays != use.isShared() || (pays && !family.brought.contains(family.columns))) {
        unmet.add(pays ? family.columns : Set.of());
      }
    }
    return unmet;
  }

  private static boolean pays(int members, double load) {
    return members >= LEAST_MEMBERS && load >= LEAST_LOAD;
  }
}
