package io.serai.catalog;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names the columns of a Startable. Only a dimension's column that clashes gets a prefix. */
public final class WideNames {
  private WideNames() {}

  /**
   * Distinct names for columns, of which the fact's come first.
   *
   * @param roles what the star calls the table of each column
   */
  public static List<String> of(List<String> roles, List<String> names) {
    Map<String, Long> uses = names.stream().collect(groupingBy(identity(), counting()));
    Set<String> taken = new HashSet<>(names);
    List<String> wide = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      boolean stays = roles.get(i).equals(roles.get(0)) || uses.getOrDefault(name, 0L) == 1;
      wide.add(stays ? name : claim(roles.get(i), name, taken));
    }
    return wide;
  }

  /** Joins two words into a name that is not taken, with a number if it must, and takes that. */
  public static String claim(String first, String second, Set<String> taken) {
    String name = IndexNames.spell(first, second, "");
    for (int number = 2; !taken.add(name); number++) {
      name = IndexNames.spell(first, second, String.valueOf(number));
    }
    return name;
  }
}
