package io.serai.sql.syntax;

/**
 * An identifier, folded to lower case unless it was quoted, and cut to 63 bytes.
 *
 * @param position as everywhere in the syntax tree, a 1-based character of the text that was parsed
 */
public record Name(String text, int position) {
  @Override
  public String toString() {
    return text;
  }
}
