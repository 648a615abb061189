package io.serai.maintenance.demand;

import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.SearchKey;
import java.util.List;

/**
 * A changed row needs the old rows that it may match. Those of them that are shown by themselves
 * need their other matches in turn.
 */
record MatchRule(Match plan) implements Rule {
  @Override
  public Supply change(Part part, List<Rows> changes, Round round) {
    List<Supply> old;
    if (isShown(Match.LEFT) && isShown(Match.RIGHT)) {
      old = wholeKeys(part, changes, round);
    } else if (!plan.showsPairs() && plan.isDecidedByKey()) {
      old = flippedKeys(part, changes, round);
    } else {
      old = matchedRows(part, changes, round);
    }
    return round.step(part, old, changes);
  }

  @Override
  public Supply old(Part part, Wanted wanted, Round round) {
    Wanted left = wantedOf(Match.LEFT, wanted, round);
    Wanted right = wantedOf(Match.RIGHT, wanted, round);
    int first = right.narrowness() > left.narrowness() ? Match.RIGHT : Match.LEFT;
    Wanted own = first == Match.LEFT ? left : right;
    Part other = part.input(Match.other(first));
    if (own.isAll() || round.isFill()) {
      return round.run(
          part, sides(first, round.old(part.input(first), own), round.old(other, Wanted.ALL)));
    }
    Rows rows = round.fetch(part.input(first), own);
    Wanted theirs = matchesOf(first, rows, round);
    Supply matches = round.old(other, theirs);
    return round.run(part, sides(first, rows, enough(matches, other, theirs, 0)));
  }

  @Override
  public boolean canFail() {
    return plan.conditions().stream().anyMatch(Expr::canFail);
  }

  /** Both sides, whole for each key that changes. */
  private List<Supply> wholeKeys(Part part, List<Rows> changes, Round round) {
    Supply keys = touchedKeys(changes);
    return round
        .tasks()
        .map(
            List.of(0, 1),
            side -> fetchSlice(part, side, withKeys(side, keys, round), changes, round));
  }

  /** The rows of the side that is shown which the change meets, and then all their matches. */
  private List<Supply> matchedRows(Part part, List<Rows> changes, Round round) {
    int shown = isShown(Match.RIGHT) ? Match.RIGHT : Match.LEFT;
    int other = Match.other(shown);
    Rows theirs = changes.get(other);
    Supply rows =
        theirs.isEmpty()
            ? changes.get(shown).removed()
            : fetchSlice(part, shown, matchesOf(other, theirs, round), changes, round);
    Wanted matches = matchesOf(shown, rows.plus(changes.get(shown)), round);
    return sides(shown, rows, round.slice(part.input(other), matches, theirs));
  }

  /**
   * Where the key alone decides, old left rows matter only if it gains its first match or loses its
   * last.
   */
  private List<Supply> flippedKeys(Part part, List<Rows> changes, Round round) {
    Workspace space = round.space();
    Part right = part.input(Match.RIGHT);
    Rows change = changes.get(Match.RIGHT);
    Rows left = changes.get(Match.LEFT);
    Wanted touched = withKeys(Match.RIGHT, touchedKeys(changes), round);
    Supply found = enough(round.old(right, touched), right, touched, change.removals());
    Rows matches = space.net(right.types(), found.plus(touched.others(change.removed())));
    if (change.isEmpty()) {
      return sides(Match.LEFT, left.removed(), matches);
    }
    List<Type> key = plan.right().key().positions().stream().map(right.types()::get).toList();
    Supply had = space.net(key, equalKeys(Match.RIGHT, matches)).once();
    Supply has = space.net(key, equalKeys(Match.RIGHT, matches.plus(change))).once();
    Wanted flipped = withKeys(Match.LEFT, space.net(key, has.plus(had.negated())), round);
    return sides(Match.LEFT, round.slice(part.input(Match.LEFT), flipped, left), matches);
  }

  /** If one key is asked for and only its count matters, stops once that exceeds some removals. */
  private Supply enough(Supply matches, Part side, Wanted keys, long removals) {
    boolean isOneKey =
        keys.restrictions().stream()
            .allMatch(it -> it instanceof KeySet set && set.values().size() == 1);
    if (plan.showsPairs() || !plan.isDecidedByKey() || !isOneKey || side.removesRows()) {
      return matches;
    }
    return sink -> {
      long[] rows = {0};
      matches.sendTo(
          Supply.sink(
              batch -> {
                rows[0] += batch.size();
                sink.accept(batch);
              },
              () -> rows[0] > removals));
    };
  }

  /** What is wanted of a side's columns, unless the NULLs that stand in for it are wanted too. */
  private Wanted wantedOf(int side, Wanted wanted, Round round) {
    if (side == Match.RIGHT && !plan.showsPairs()) {
      return Wanted.ALL;
    }
    int offset = side == Match.LEFT ? 0 : plan.left().rows().types().size();
    Wanted own = wanted.from(at -> at - offset, plan.side(side).rows().types(), round.space());
    return !isShown(Match.other(side)) || own.rejectsNulls() ? own : Wanted.ALL;
  }

  private Rows fetchSlice(Part part, int side, Wanted wanted, List<Rows> changes, Round round) {
    Part input = part.input(side);
    return round.space().net(input.types(), round.slice(input, wanted, changes.get(side)));
  }

  /** The rows of the other side that some rows of one side may match. */
  private Wanted matchesOf(int side, Supply rows, Round round) {
    Match.Side other = plan.side(Match.other(side));
    Supply probes = rows.select(plan.side(side).key().positions());
    return Wanted.foundBy(other.key(), other.rows().types(), probes, round.space());
  }

  private Supply touchedKeys(List<Rows> changes) {
    return equalKeys(Match.LEFT, changes.get(Match.LEFT))
        .plus(equalKeys(Match.RIGHT, changes.get(Match.RIGHT)));
  }

  private Supply equalKeys(int side, Supply rows) {
    return rows.select(equalities(side).positions());
  }

  private Wanted withKeys(int side, Supply keys, Round round) {
    return Wanted.foundBy(equalities(side), plan.side(side).rows().types(), keys, round.space());
  }

  private SearchKey equalities(int side) {
    return new SearchKey(plan.side(side).key().equalities());
  }

  private boolean isShown(int side) {
    return plan.side(side).shown() != Match.Shown.NONE;
  }

  /** In the order of the node's inputs. */
  private static List<Supply> sides(int side, Supply own, Supply other) {
    return side == 0 ? List.of(own, other) : List.of(other, own);
  }
}
