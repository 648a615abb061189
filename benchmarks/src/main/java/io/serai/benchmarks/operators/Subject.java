package io.serai.benchmarks.operators;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A view that shows one operator, and the row that is changed under it. */
record Subject(String name, Change change, String sql) implements Serializable {
  private static final Pattern ENTRY = Pattern.compile("-- (.*) \\[(.*)]\n([^;]*);");

  /** Which row is deleted and then inserted again. */
  enum Change {
    ANY_ITEM,
    FIRST_ITEM,
    LAST_ITEM,
    ANY_BOX
  }

  static List<Subject> all() throws IOException {
    String text =
        Resources.toString(
            Resources.getResource(Subject.class, "views.sql"), StandardCharsets.UTF_8);
    return ENTRY
        .matcher(text)
        .results()
        .map(it -> new Subject(it.group(1), changeNamed(it.group(2)), it.group(3)))
        .toList();
  }

  private static Change changeNamed(String words) {
    return Change.valueOf(words.toUpperCase(Locale.ROOT).replace(' ', '_'));
  }

  @Override
  public String toString() {
    return name;
  }
}
