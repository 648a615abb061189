package io.serai.acceptance.differential;

import java.util.ArrayList;
import java.util.List;

/**
 * The numbers that the dice showed while one part of a query was made, and those of its own parts.
 * Any such tree makes a sound query, and zeros make a plain one, so a query is shrunk by its tree.
 */
record Throws(String kind, List<Integer> numbers, List<Throws> parts) {
  static Throws none(String kind) {
    return new Throws(kind, new ArrayList<>(), new ArrayList<>());
  }

  /** Trees that differ from this in one place, roughly from the boldest to the most timid. */
  List<Throws> simpler() {
    List<Throws> simpler = new ArrayList<>(List.of(none(kind)));
    parts.forEach(part -> part.collect(kind, simpler));
    for (int i = 0; i < numbers.size(); i++) {
      if (numbers.get(i) != 0) {
        simpler.add(new Throws(kind, replaced(numbers, i, 0), parts));
        simpler.add(new Throws(kind, replaced(numbers, i, numbers.get(i) - 1), parts));
      }
    }
    for (int i = 0; i < parts.size(); i++) {
      for (Throws part : parts.get(i).simpler()) {
        simpler.add(new Throws(kind, numbers, replaced(parts, i, part)));
      }
    }
    return simpler;
  }

  private void collect(String wanted, List<Throws> found) {
    if (kind.equals(wanted)) {
      found.add(this);
    } else {
      parts.forEach(part -> part.collect(wanted, found));
    }
  }

  private static <T> List<T> replaced(List<T> items, int index, T item) {
    List<T> copy = new ArrayList<>(items);
    copy.set(index, item);
    return copy;
  }
}
