package io.serai.sql.bind;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.sql.syntax.Span;
import io.serai.sql.syntax.Written;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Edits a view's text as it is bound, so that every name says in full what it was found to mean.
 * The author's layout and comments stay.
 */
final class Spelling {
  private final String original;
  private final int origin;
  private final Catalog target;
  private final Map<Span, String> edits =
      new TreeMap<>(Comparator.comparingInt(Span::start).thenComparingInt(Span::end));
  private int aliases;

  /** Spells relations as the target catalog names them. */
  Spelling(Written<?> written, Catalog target) {
    this.original = written.text();
    this.origin = written.position();
    this.target = target;
  }

  /** For a text that is not to be stored. */
  static Spelling none(Catalog catalog) {
    return new Spelling(new Written<>("", "", 1), catalog);
  }

  void replace(Span span, Supplier<String> text) {
    if (!original.isEmpty()) {
      edits.put(span, text.get());
    }
  }

  void insert(int position, Supplier<String> text) {
    replace(new Span(position, position), text);
  }

  /** The relation as it will be when the text is next read. */
  Relation later(Relation relation) {
    return Objects.requireNonNullElse(target.relation(relation.id()), relation);
  }

  /** A name that occurs nowhere in the text. */
  String newAlias() {
    String folded = original.toLowerCase(Locale.ROOT);
    do {
      aliases++;
    } while (folded.contains("t" + aliases));
    return "t" + aliases;
  }

  String text() {
    int[] points = original.codePoints().toArray();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Map.Entry<Span, String> edit : edits.entrySet()) {
      append(text, new String(points, copied, edit.getKey().start() - origin - copied));
      append(text, edit.getValue());
      copied = edit.getKey().end() - origin;
      // A word that is taken out takes its space along.
      if (edit.getValue().isEmpty() && copied < points.length && points[copied] == ' ') {
        copied++;
      }
    }
    append(text, new String(points, copied, points.length - copied));
    return text.toString();
  }

  /** Keeps tokens apart that only quotes or a star had kept apart. */
  private static void append(StringBuilder text, String part) {
    if (!text.isEmpty()
        && !part.isEmpty()
        && isNamePart(text.charAt(text.length() - 1))
        && (isNamePart(part.charAt(0)) || part.charAt(0) == '\'')) {
      text.append(' ');
    }
    text.append(part);
  }

  private static boolean isNamePart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '"' || c == '$' || c >= 0x80;
  }
}
