package io.serai.sql.syntax;

/**
 * One word, constant or symbol.
 *
 * @param text a word in lower case; a quoted name or a string as it is meant, without its quotes
 */
record Token(Kind kind, String text, int start, int end) {

  enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    INTEGER,
    DECIMAL,
    PARAMETER,
    OPERATOR,
    PUNCTUATION,
    END
  }

  /** The keyword or symbol that this is; empty for a constant or a quoted name. */
  String keyword() {
    return kind == Kind.WORD || kind == Kind.OPERATOR || kind == Kind.PUNCTUATION ? text : "";
  }

  boolean is(String keyword) {
    return keyword().equals(keyword);
  }

  /** Whether it may name something where even reserved words may. */
  boolean isLabel() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  boolean namesColumn() {
    return kind == Kind.WORD ? Keywords.namesColumn(text) : kind == Kind.QUOTED_NAME;
  }

  boolean namesFunction() {
    return kind == Kind.WORD ? Keywords.namesFunction(text) : kind == Kind.QUOTED_NAME;
  }

  Span span() {
    return new Span(start, end);
  }
}
