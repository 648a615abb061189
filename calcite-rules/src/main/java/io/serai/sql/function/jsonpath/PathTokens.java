package io.serai.sql.function.jsonpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.HexFormat;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of a path, one at a time. The token at the end is empty. */
final class PathTokens {
  private static final String LETTER = "[^-?%$.\\[\\]{}()|&!=<>@#,*:+/\\\\\"\\s]";
  private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
  private static final String NUMBER =
      "(?:(?:0|[1-9]\\d*+)(?:\\.\\d*+)?+|\\.\\d++)(?:[eE][-+]?\\d++)?+";
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*+(%s|\\$?%s|\\$?%s++|\\*\\*|&&|\\|\\||[=!<>]=|<>|.|)"
              .formatted(NUMBER, STRING, LETTER),
          Pattern.DOTALL);
  private static final Pattern WORD = Pattern.compile("(?!\\d)" + LETTER + "+");
  private static final Pattern NUMERAL = Pattern.compile(NUMBER);
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|x(\\p{XDigit}{2})|(.))", Pattern.DOTALL);

  private final Matcher matcher;
  private String next = "";

  PathTokens(String path) {
    matcher = TOKEN.matcher(path);
    take();
  }

  String peek() {
    return next;
  }

  String take() {
    String taken = next;
    next = matcher.find() ? matcher.group(1) : "";
    return taken;
  }

  /** Takes the next token if it is one of these, in any case, and gives it; else gives "". */
  String acceptAny(String... tokens) {
    for (String token : tokens) {
      if (next.equalsIgnoreCase(token)) {
        take();
        return token;
      }
    }
    return "";
  }

  boolean accept(String token) {
    return !acceptAny(token).isEmpty();
  }

  void expect(String token) {
    if (!accept(token)) {
      throw syntaxError();
    }
  }

  boolean isAtWord() {
    return WORD.matcher(next).matches();
  }

  boolean isAtNumber() {
    return NUMERAL.matcher(next).matches();
  }

  boolean isAtString() {
    return next.length() > 1 && next.startsWith("\"");
  }

  boolean isAtVariable() {
    return next.length() > 1 && next.startsWith("$");
  }

  String string() {
    if (!isAtString()) {
      throw syntaxError();
    }
    return unquoted(take());
  }

  /** The text of a word or a string. */
  static String unquoted(String token) {
    if (!token.startsWith("\"")) {
      return token;
    }
    String text =
        ESCAPE
            .matcher(token.substring(1, token.length() - 1))
            .replaceAll(it -> Matcher.quoteReplacement(meaning(it)));
    if (text.indexOf(0) >= 0 || !UTF_8.newEncoder().canEncode(text)) {
      throw SqlState.UNTRANSLATABLE_CHARACTER.error("unsupported Unicode escape sequence");
    }
    return text;
  }

  SeraiException syntaxError() {
    return SqlState.SYNTAX_ERROR.error(
        "syntax error at "
            + (next.isEmpty() ? "end" : "or near \"" + next + '"')
            + " of jsonpath input");
  }

  private static String meaning(MatchResult escape) {
    String letter = escape.group(3);
    if (letter == null) {
      return Character.toString(HexFormat.fromHexDigits(escape.group().substring(2)));
    }
    if (letter.equals("u") || letter.equals("x")) {
      throw SqlState.SYNTAX_ERROR
          .error("invalid escape sequence in jsonpath input")
          .hint("Write \\u with four hexadecimal digits, or \\x with two.");
    }
    int control = "bfnrtv".indexOf(letter);
    return control < 0 ? letter : "\b\f\n\r\t\013".substring(control, control + 1);
  }
}
