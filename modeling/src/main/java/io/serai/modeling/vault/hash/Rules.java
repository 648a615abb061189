package io.serai.modeling.vault.hash;

import io.serai.catalog.vault.Hashing;
import java.util.List;

/**
 * How a convention turns a row's values into the text that is hashed. Each value is cast to text
 * and trimmed of spaces, and they are joined by {@link #SEPARATOR}.
 *
 * @param quotes whether a value is escaped and quoted, and control characters are removed.
 *     Otherwise empty text counts as NULL.
 * @param zeroIfAllNull whether a row of NULLs has the hash of all zeros
 */
record Rules(boolean quotes, boolean upperCase, boolean zeroIfAllNull) {
  static final String SEPARATOR = "||";
  static final String NULL = "^^";
  static final String CONTROL_CHARACTERS = "\n\t\013\r";

  /** No replacement holds what a later one seeks, so one pass gives what several would. */
  static final List<Escape> ESCAPES =
      List.of(
          new Escape("\\", "\\\\"),
          new Escape("\"", "dv4dbt-quote-replacement"),
          new Escape(NULL, "dv4dbt-null-replacement"),
          new Escape(SEPARATOR, "dv4dbt-concat-replacement"));

  record Escape(String sought, String replacement) {}

  static Rules forKeys(Hashing hashing) {
    return new Rules(hashing.convention() == Hashing.Convention.DATAVAULT4DBT, true, true);
  }

  static Rules forHashdiffs(Hashing hashing) {
    boolean isDatavault4dbt = hashing.convention() == Hashing.Convention.DATAVAULT4DBT;
    return new Rules(isDatavault4dbt, !isDatavault4dbt, isDatavault4dbt);
  }
}
