package io.serai.maintenance.demand;

import io.serai.core.type.Type;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Each term carries its input's change through its probes, and each probe fetches the old rows for
 * the keys that reach it. Terms go side by side, and those that probe the same index fetch
 * together.
 */
record JoinRule(PlanNode.Join plan) implements Rule {
  /** An input that is larger than this is not used to reduce the others. */
  private static final long MAX_REDUCING_BYTES = 1 << 19;

  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    List<Chain> chains = new ArrayList<>();
    changes.forEach(change -> chains.add(new Chain(plan, chains.size(), change)));
    for (List<List<Chain>> due = due(chains); !due.isEmpty(); due = due(chains)) {
      round.tasks().run(due, together -> advance(part, together, changes, round));
    }
    return Supply.sum(chains.stream().map(Chain::rows).toList());
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    List<Wanted> each = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < part.inputs().size(); i++) {
      List<List<Integer>> origins = origins(i);
      each.add(
          wanted.from(origins.get(origins.size() - 1)::get, part.input(i).types(), round.space()));
      start = each.get(i).narrowness() > each.get(start).narrowness() ? i : start;
    }
    if (each.get(start).isAll() || round.isFill()) {
      return streamed(part, each, round);
    }
    Chain chain = new Chain(plan, start, round.fetch(part.input(start), each.get(start)));
    while (!chain.hasEnded()) {
      Part input = part.input(chain.next().input());
      Wanted found = foundBy(chain.next(), chain.keys(), round).and(each.get(chain.next().input()));
      chain.advance(input.types(), round.fetch(input, found), round.space());
    }
    return chain.rows();
  }

  /**
   * The chains to advance, by the index that they probe. One waits for another that will use it.
   */
  private static List<List<Chain>> due(List<Chain> chains) {
    List<Chain> open = chains.stream().filter(chain -> !chain.hasEnded()).toList();
    Map<List<?>, List<Chain>> byIndex = new LinkedHashMap<>();
    for (Chain chain : open) {
      List<?> index = List.of(chain.next().input(), chain.next().indexKey());
      byIndex.computeIfAbsent(index, first -> new ArrayList<>()).add(chain);
    }
    List<List<Chain>> due =
        byIndex.values().stream()
            .filter(
                together -> open.stream().noneMatch(it -> it.laterRepeats(together.get(0).next())))
            .toList();
    return due.isEmpty() ? List.copyOf(byIndex.values()) : due;
  }

  private void advance(Part part, List<Chain> chains, List<Rows> changes, Round round) {
    Term.Probe probe = chains.get(0).next();
    Part input = part.input(probe.input());
    Wanted found = foundBy(probe, Supply.sum(chains.stream().map(Chain::keys).toList()), round);
    Rows old = round.fetch(input, found);
    Rows change = changes.get(probe.input());
    for (Chain chain : chains) {
      boolean seesChange = probe.input() < chain.start() && !change.isEmpty();
      Rows matches =
          seesChange ? round.space().net(input.types(), old.plus(found.of(change))) : old;
      chain.advance(input.types(), matches, round.space());
    }
  }

  private Wanted foundBy(Term.Probe probe, Supply keys, Round round) {
    List<Type> types = plan.inputs().get(probe.input()).types();
    return Wanted.foundBy(probe.indexKey(), types, keys, round.space());
  }

  /**
   * Streams the inputs in turn. A small one that has been filtered gives keys to those after it.
   */
  private Supply streamed(Part part, List<Wanted> wanted, Round round) {
    List<Wanted> reduced = new ArrayList<>(wanted);
    List<Supply> inputs = new ArrayList<>();
    for (Part input : part.inputs()) {
      int place = inputs.size();
      inputs.add(
          sink -> {
            boolean isFiltered = input.hasCondition() || !reduced.get(place).isAll();
            Supply rows = round.old(input, reduced.get(place));
            if (!isFiltered || place == reduced.size() - 1) {
              rows.sendTo(sink);
              return;
            }
            Recording recording = new Recording(MAX_REDUCING_BYTES, round.space());
            recording.of(rows).sendTo(sink);
            Rows few = recording.rows();
            if (few != null) {
              reduce(place, few, reduced, round);
            }
          });
    }
    return round.run(part, inputs);
  }

  private void reduce(int start, Rows rows, List<Wanted> reduced, Round round) {
    List<List<Integer>> origins = origins(start);
    List<Term.Probe> probes = plan.terms().get(start).probes();
    for (int i = 0; i < probes.size(); i++) {
      Term.Probe probe = probes.get(i);
      List<Integer> key = probe.key().stream().map(origins.get(i)::get).toList();
      if (probe.input() > start && !key.isEmpty() && !key.contains(-1)) {
        Wanted found = foundBy(probe, rows.select(key), round);
        Wanted known = reduced.get(probe.input());
        reduced.set(
            probe.input(),
            found.narrowness() > known.narrowness() ? found.and(known) : known.and(found));
      }
    }
  }

  /**
   * Before each probe of a term, and after the last, where in its input each column is from, or −1.
   */
  private List<List<Integer>> origins(int start) {
    List<Integer> running =
        IntStream.range(0, plan.inputs().get(start).types().size()).boxed().toList();
    List<List<Integer>> origins = new ArrayList<>(List.of(running));
    for (Term.Probe probe : plan.terms().get(start).probes()) {
      List<Integer> before = running;
      running = probe.keep().stream().map(at -> at < before.size() ? before.get(at) : -1).toList();
      origins.add(running);
    }
    return origins;
  }
}
