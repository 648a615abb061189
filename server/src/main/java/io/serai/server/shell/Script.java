package io.serai.server.shell;

import java.util.ArrayList;
import java.util.List;
import org.postgresql.core.Parser;

/**
 * A text cut at the semicolons that lie outside quotes and comments.
 *
 * @param isFinished false if the last statement lacks its semicolon, or a comment is still open
 */
record Script(List<Statement> statements, boolean isFinished) {

  /** One statement, and the line of the text on which it starts. */
  record Statement(String text, int line) {}

  static Script of(String text) {
    // The padding tells a quote or comment that closes at the very end from one that is still open.
    char[] chars = (text + "\n\n").toCharArray();
    List<Statement> statements = new ArrayList<>();
    int start = -1;
    int startLine = 0;
    int line = 1;
    for (int at = 0; at < text.length(); ) {
      int last = lastOfToken(chars, at);
      boolean isComment = last > at && (chars[at] == '-' || chars[at] == '/');
      boolean isBlank = Parser.isSpace(chars[at]) || (isComment && last <= text.length());
      if (chars[at] == ';') {
        if (start >= 0) {
          statements.add(new Statement(text.substring(start, at), startLine));
        }
        start = -1;
      } else if (start < 0 && !isBlank) {
        start = at;
        startLine = line;
      }
      for (; at <= last && at < text.length(); at++) {
        line += chars[at] == '\n' ? 1 : 0;
      }
    }
    if (start >= 0) {
      statements.add(new Statement(text.substring(start), startLine));
    }
    return new Script(statements, start < 0);
  }

  /** Where the quote or comment that starts here ends. Anything else ends where it starts. */
  private static int lastOfToken(char[] chars, int at) {
    return switch (chars[at]) {
      case '\'' -> lastOfString(chars, at);
      case '"' -> Parser.parseDoubleQuotes(chars, at);
      case '$' -> Parser.parseDollarQuotes(chars, at);
      case '-' -> Parser.parseLineComment(chars, at);
      case '/' -> Parser.parseBlockComment(chars, at);
      default -> at;
    };
  }

  /** The driver's own scan forgets, at a doubled quote, that a string began with E. */
  private static int lastOfString(char[] chars, int quote) {
    boolean escapes =
        quote > 0
            && Character.toLowerCase(chars[quote - 1]) == 'e'
            && (quote == 1 || !Parser.isIdentifierContChar(chars[quote - 2]));
    int last = Parser.parseSingleQuotes(chars, quote, !escapes);
    while (last + 1 < chars.length && chars[last + 1] == '\'') {
      last = Parser.parseSingleQuotes(chars, last + 1, !escapes);
    }
    return last;
  }
}
