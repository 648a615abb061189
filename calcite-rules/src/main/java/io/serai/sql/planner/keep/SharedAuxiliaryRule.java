package io.serai.sql.planner.keep;

import io.serai.core.remote.Keep;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Reads one auxiliary view of a query from another, which has the rows and values that it needs.
 *
 * <pre>π[f(v)](σ[p, q](R)) = π[f(v)](σ[m](A))    A = π[v, m = q](σ[p](R))</pre>
 *
 * <p>Totals can be read from finer totals or from rows, since their reader adds them up again. A
 * grows only by the mark m, or by further sums over the same rows.
 */
public final class SharedAuxiliaryRule extends Rule<KeptScan> {
  private final Map<Long, KeptScan> hosts = new HashMap<>();

  /** For the auxiliary views of one query. */
  public SharedAuxiliaryRule(RelNode root, Keeping keeping) {
    super(KeptScan.class);
    List<Host> merged = new ArrayList<>();
    KeptScan.allIn(root).stream()
        .filter(scan -> scan.table().keep() == Keep.AUXILIARY)
        .sorted(Comparator.comparingLong(scan -> scan.table().id()))
        .forEach(scan -> add(new Host(scan.contents(), List.of(scan)), merged));
    for (Host host : merged) {
      KeptScan shared = KeptScan.auxiliary(host.contents(), keeping);
      host.guests().forEach(guest -> hosts.put(guest.table().id(), shared));
    }
  }

  /** What is stored for some scans. */
  private record Host(Contents contents, List<KeptScan> guests) {}

  @Override
  protected @Nullable RelNode rewrite(KeptScan scan) {
    KeptScan host = hosts.get(scan.table().id());
    if (host == null || host.table().id() == scan.table().id()) {
      return null;
    }
    Contents wanted = scan.contents();
    Contents held = host.contents();
    List<RexNode> outputs = new ArrayList<>();
    wanted.values().forEach(value -> outputs.add(held.read(value)));
    for (RexNode addend : wanted.addends()) {
      outputs.add(held.addends().contains(addend) ? held.sum(addend) : sumOfValue(addend, held));
    }
    if (wanted.hasTotals()) {
      outputs.add(held.count());
    }
    List<RexNode> conditions = further(wanted, held).stream().map(held::read).toList();
    return new Select(List.of(host), conditions, outputs).toRel();
  }

  private static void add(Host added, List<Host> hosts) {
    for (Host host : hosts) {
      Contents both = serving(host.contents(), added.contents());
      both = both != null ? both : serving(added.contents(), host.contents());
      List<KeptScan> guests =
          Stream.concat(host.guests().stream(), added.guests().stream()).toList();
      if (both != null) {
        hosts.remove(host);
        add(new Host(both, guests), hosts);
        return;
      }
    }
    hosts.add(added);
  }

  /** What one auxiliary view becomes if it serves another as well; null if it cannot. */
  private static @Nullable Contents serving(Contents host, Contents guest) {
    if (host.table().stored().id() != guest.table().stored().id()
        || !guest.rows().conditions().containsAll(host.rows().conditions())
        || !guest.values().stream().allMatch(host::gives)
        || (host.hasTotals() && !guest.hasTotals())) {
      return null;
    }
    List<RexNode> further = further(guest, host);
    List<RexNode> addends = new ArrayList<>(host.addends());
    for (RexNode addend : guest.addends()) {
      boolean isGiven = host.gives(addend) && !(host.hasTotals() && Addends.mayBeVast(addend));
      if (!addends.contains(addend) && !isGiven) {
        if (!host.hasTotals()
            || !further.isEmpty()
            || !host.values().stream().allMatch(guest::gives)) {
          return null;
        }
        addends.add(addend);
      }
    }
    List<RexNode> values = new ArrayList<>(host.values());
    further.stream().filter(condition -> !host.gives(condition)).forEach(values::add);
    // Small totals are not worth a mark on each of many rows.
    return values.size() > host.values().size() && guest.hasTotals() && !host.hasTotals()
        ? null
        : Contents.of(host.table(), host.rows().conditions(), values, addends);
  }

  private static List<RexNode> further(Contents guest, Contents host) {
    return guest.rows().conditions().stream()
        .filter(condition -> !host.rows().conditions().contains(condition))
        .toList();
  }

  private static RexNode sumOfValue(RexNode addend, Contents held) {
    return held.hasTotals() ? Addends.times(held.read(addend), held.count()) : held.read(addend);
  }
}
