package io.serai.modeling.vault.export.sheet;

import com.google.common.base.CharMatcher;
import io.serai.sql.syntax.Quoting;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How cells spell words and names, given that people and spreadsheets change case and spaces. */
final class Spelling {
  private static final CharMatcher SPACE =
      CharMatcher.whitespace().or(CharMatcher.anyOf("\uFEFF\u200B\u001A"));

  private Spelling() {}

  static String trim(String cell) {
    return SPACE.trimFrom(cell);
  }

  /** The heading or the role that a cell stands for. */
  static <E extends Enum<E>> @Nullable E word(String cell, E[] all) {
    String letters = letters(cell);
    for (E word : all) {
      if (letters(word.toString()).equals(letters)) {
        return word;
      }
    }
    return null;
  }

  /** Those that have exactly this name or, if none has, those that have it but for case. */
  static <T> List<T> matches(String cell, Collection<T> all, Function<T, String> name) {
    List<T> exact = all.stream().filter(it -> name.apply(it).equals(cell)).toList();
    return exact.isEmpty()
        ? all.stream().filter(it -> isAlike(name.apply(it), cell)).toList()
        : exact;
  }

  static boolean isAlike(String name, String cell) {
    return loose(name).equals(loose(cell));
  }

  /** As in SQL, a new name is folded to lower case unless it is in double quotes. */
  static String newName(String cell) {
    String text = trim(cell);
    return isQuoted(text)
        ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
        : text.toLowerCase(Locale.ROOT);
  }

  /** The cell of which {@link #newName} makes this name. */
  static String cell(String name) {
    return newName(name).equals(name) ? name : Quoting.always(name);
  }

  /** Whether a cell asks for a name that something has already. */
  static boolean asksFor(String cell, String name) {
    return isQuoted(trim(cell)) ? newName(cell).equals(name) : isAlike(name, cell);
  }

  private static boolean isQuoted(String text) {
    return text.length() > 2 && text.startsWith("\"") && text.endsWith("\"");
  }

  private static String loose(String text) {
    return SPACE.trimAndCollapseFrom(text, ' ').toUpperCase(Locale.ROOT);
  }

  private static String letters(String text) {
    return text.replaceAll("\\P{L}", "").toLowerCase(Locale.ROOT);
  }
}
