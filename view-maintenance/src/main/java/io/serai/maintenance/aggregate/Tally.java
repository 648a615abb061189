package io.serai.maintenance.aggregate;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.StateStore;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Exact sums that can be taken back. A value is added as whole amounts of units, such as hundredths
 * or a power of two, and each group keeps a count and a total for each unit that it has met.
 *
 * <p>Most groups meet one unit and stay within 64 bits; that total lies in the group's own record.
 * The others form a list, with totals of 128 bits.
 */
final class Tally {
  static final int SLOTS = 3;

  /** In a group and in a list entry alike: the unit in the high half, the next entry in the low. */
  private static final int HEAD = 0;

  private static final int COUNT = 1;
  private static final int LOW = 2;
  private static final int HIGH = 3;

  /** The unit of a group whose own total has outgrown it and moved to the list. */
  private static final int MOVED = Integer.MIN_VALUE;

  /** The total of one unit, which some value of the group still has. */
  record Total(int unit, BigInteger amount) {}

  private final Records groups;
  private final int slot;
  private final Records entries;

  Tally(Records groups, int slot, StateStore state) {
    this.groups = groups;
    this.slot = slot;
    this.entries = state.records(List.of(), HIGH + 1);
  }

  /** Adds an amount as often as the weight says. */
  void add(int group, int unit, long amount, long weight) {
    long product = amount * weight;
    addWide(group, unit, weight, product, Math.multiplyHigh(amount, weight));
  }

  /** Adds all that another group holds. */
  void addAll(int group, int other) {
    long count = groups.slot(other, slot + COUNT);
    if (count != 0) {
      addTotal(group, unit(other), count, amount(other));
    }
    for (int entry = first(other); entry != NONE; entry = next(entry)) {
      addWide(
          group,
          unitOf(entries.slot(entry, HEAD)),
          entries.slot(entry, COUNT),
          entries.slot(entry, LOW),
          entries.slot(entry, HIGH));
    }
  }

  void clear(int group) {
    for (int entry = first(group), next; entry != NONE; entry = next) {
      next = next(entry);
      entries.free(entry);
    }
    for (int i = 0; i < SLOTS; i++) {
      groups.setSlot(group, slot + i, 0);
    }
  }

  /** Adds the total of some amounts. */
  void addTotal(int group, int unit, long count, long total) {
    long head = groups.slot(group, slot + HEAD);
    long counted = groups.slot(group, slot + COUNT);
    long held = amount(group);
    if ((counted | held | (int) head) == 0) {
      head = head(unit, NONE);
      groups.setSlot(group, slot + HEAD, head);
    }
    long sum = held + total;
    boolean overflows = ((held ^ sum) & (total ^ sum)) < 0;
    if (overflows || unitOf(head) != unit) {
      addLarge(group, unit, count, total, total >> 63);
    } else {
      groups.setSlot(group, slot + COUNT, counted + count);
      groups.setSlot(group, slot + LOW, sum);
    }
  }

  boolean isEmpty(int group) {
    return isSimple(group) && groups.slot(group, slot + COUNT) == 0;
  }

  /** Whether {@link #unit} and {@link #amount} tell all of a group that is not empty. */
  boolean isSimple(int group) {
    return first(group) == NONE;
  }

  int unit(int group) {
    return unitOf(groups.slot(group, slot + HEAD));
  }

  long amount(int group) {
    return groups.slot(group, slot + LOW);
  }

  List<Total> totals(int group) {
    List<Total> totals = new ArrayList<>();
    // Where a stored sum stands in for its addends, a high unit's count can be off.
    if (groups.slot(group, slot + COUNT) != 0 || amount(group) != 0) {
      totals.add(new Total(unit(group), BigInteger.valueOf(amount(group))));
    }
    for (int entry = first(group); entry != NONE; entry = next(entry)) {
      long low = entries.slot(entry, LOW);
      // As a signed number, the low half is 2⁶⁴ short when its top bit is set.
      BigInteger high = BigInteger.valueOf(entries.slot(entry, HIGH) + (low >>> 63));
      BigInteger amount = high.shiftLeft(Long.SIZE).add(BigInteger.valueOf(low));
      totals.add(new Total(unitOf(entries.slot(entry, HEAD)), amount));
    }
    return totals;
  }

  /** Adds a total of 128 bits. */
  private void addWide(int group, int unit, long count, long low, long high) {
    if (high == low >> 63) {
      addTotal(group, unit, count, low);
    } else {
      addLarge(group, unit, count, low, high);
    }
  }

  /** Adds to the list, after moving there what the group's own record holds of the unit. */
  private void addLarge(int group, int unit, long count, long low, long high) {
    if (unit(group) == unit) {
      addToList(group, unit, groups.slot(group, slot + COUNT), amount(group), amount(group) >> 63);
      groups.setSlot(group, slot + HEAD, head(MOVED, first(group)));
      groups.setSlot(group, slot + COUNT, 0);
      groups.setSlot(group, slot + LOW, 0);
    }
    addToList(group, unit, count, low, high);
  }

  private void addToList(int group, int unit, long count, long moreLow, long moreHigh) {
    int before = NONE;
    int entry = first(group);
    while (entry != NONE && unitOf(entries.slot(entry, HEAD)) != unit) {
      before = entry;
      entry = next(entry);
    }
    if (entry == NONE) {
      entry = entries.add();
      entries.setSlot(entry, HEAD, head(unit, NONE));
      link(group, before, entry);
    }
    long low = entries.slot(entry, LOW) + moreLow;
    long carry = Long.compareUnsigned(low, moreLow) < 0 ? 1 : 0;
    long high = entries.addToSlot(entry, HIGH, moreHigh + carry);
    entries.setSlot(entry, LOW, low);
    if ((entries.addToSlot(entry, COUNT, count) | low | high) == 0) {
      link(group, before, next(entry));
      entries.free(entry);
    }
  }

  /** Makes an entry follow another or, if there is none before it, come first. */
  private void link(int group, int before, int entry) {
    if (before == NONE) {
      groups.setSlot(group, slot + HEAD, head(unit(group), entry));
    } else {
      entries.setSlot(before, HEAD, head(unitOf(entries.slot(before, HEAD)), entry));
    }
  }

  private int first(int group) {
    return (int) groups.slot(group, slot + HEAD);
  }

  private int next(int entry) {
    return (int) entries.slot(entry, HEAD);
  }

  private static long head(int unit, int next) {
    return (long) unit << Integer.SIZE | next;
  }

  private static int unitOf(long head) {
    return (int) (head >> Integer.SIZE);
  }
}
