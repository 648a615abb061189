package io.serai.sql.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Splits a text into tokens. Its errors never repeat the text, which may hold a password. */
final class Lexer {
  private static final int NAME_BYTES = 63;
  private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";

  private final Characters in;
  private final List<Token> tokens = new ArrayList<>();

  private Lexer(Characters in) {
    this.in = in;
  }

  /** The tokens, of which the last is {@link Kind#END}. */
  static List<Token> split(Characters in) {
    return new Lexer(in).readAll();
  }

  /** The same, but a malformed text gives the tokens before its fault, and no end. */
  static List<Token> splitUntilFault(Characters in) {
    Lexer lexer = new Lexer(in);
    try {
      return lexer.readAll();
    } catch (SeraiException malformed) {
      return lexer.tokens;
    }
  }

  private List<Token> readAll() {
    skipSeparators();
    while (in.peek() != Characters.END) {
      readToken(in.position());
      skipSeparators();
    }
    add(Kind.END, "", in.position());
    return tokens;
  }

  static SeraiException error(String message, int position) {
    return SqlState.SYNTAX_ERROR.error(message).at(position);
  }

  private void skipSeparators() {
    in.skipBlanks();
    while (in.at("/*")) {
      skipComment(in.position());
      in.skipBlanks();
    }
  }

  private void skipComment(int start) {
    int depth = 0;
    do {
      if (in.accept("/*")) {
        depth++;
      } else if (in.accept("*/")) {
        depth--;
      } else if (in.peek() == Characters.END) {
        throw error("unterminated /* comment", start);
      } else {
        in.take();
      }
    } while (depth > 0);
  }

  private void readToken(int start) {
    int c = in.peek();
    if (Characters.startsWord(c)) {
      readWord(start);
    } else if (Characters.isDigit(c) || (c == '.' && Characters.isDigit(in.peek(1)))) {
      readNumber(start);
    } else if (c == '\'') {
      add(Kind.STRING, StringLexer.plain(in), start);
    } else if (c == '"') {
      add(Kind.QUOTED_NAME, truncated(StringLexer.name(in)), start);
    } else if (c == '$') {
      readDollar(start);
    } else if (OPERATOR_CHARACTERS.indexOf(c) >= 0) {
      readOperators(start);
    } else {
      if (!in.accept("::") && !in.accept(":=")) {
        in.take();
      }
      add(Kind.PUNCTUATION, in.since(start), start);
    }
  }

  private void readWord(int start) {
    in.skipWhile(c -> Characters.startsWord(c) || Characters.isDigit(c) || c == '$');
    String word = Ascii.toLowerCase(in.since(start));
    boolean prefixesString = in.peek() == '\'';
    if (word.equals("u") && (in.at("&'") || in.at("&\""))) {
      throw SeraiException.unsupported("U& quoting")
          .hint("Write the characters themselves, or use E'\\uXXXX'.")
          .at(start);
    }
    if (prefixesString && (word.equals("b") || word.equals("x"))) {
      throw SeraiException.unsupported("a bit string").at(start);
    }
    if (prefixesString && word.equals("e")) {
      add(Kind.STRING, StringLexer.escaped(in, start), start);
    } else {
      add(Kind.WORD, prefixesString && word.equals("n") ? "nchar" : truncated(word), start);
    }
  }

  private void readNumber(int start) {
    in.skipWhile(Characters::isDigit);
    int wholeEnd = in.position();
    if (!in.at("..") && in.accept(".")) {
      in.skipWhile(Characters::isDigit);
    }
    int sign = in.peek(1) == '+' || in.peek(1) == '-' ? 1 : 0;
    if ((in.peek() == 'e' || in.peek() == 'E') && Characters.isDigit(in.peek(1 + sign))) {
      in.moveTo(in.position() + 1 + sign);
      in.skipWhile(Characters::isDigit);
    }
    refuseJunk("numeric literal", start);
    add(in.position() == wholeEnd ? Kind.INTEGER : Kind.DECIMAL, in.since(start), start);
  }

  private void readDollar(int start) {
    in.take();
    if (Characters.isDigit(in.peek())) {
      in.skipWhile(Characters::isDigit);
      refuseJunk("parameter", start);
      add(Kind.PARAMETER, in.since(start + 1), start);
      return;
    }
    in.skipWhile(c -> Characters.startsWord(c) || Characters.isDigit(c));
    if (in.accept("$")) {
      add(Kind.STRING, StringLexer.until(in.since(start), in, start), start);
    } else {
      in.moveTo(start + 1);
      add(Kind.PUNCTUATION, "$", start);
    }
  }

  /** In {@code a<-1} the sign is a token of its own, as after any of the standard's operators. */
  private void readOperators(int start) {
    in.skipWhile(c -> OPERATOR_CHARACTERS.indexOf(c) >= 0 && !in.at("--") && !in.at("/*"));
    String run = in.since(start);
    int length = run.length();
    if (run.chars().allMatch(c -> "+-*/<>=".indexOf(c) >= 0)) {
      while (length > 1 && "+-".indexOf(run.charAt(length - 1)) >= 0) {
        length--;
      }
    }
    if (length > NAME_BYTES) {
      throw error("operator too long", start);
    }
    String symbol = run.substring(0, length);
    Kind kind = symbol.equals("=>") ? Kind.PUNCTUATION : Kind.OPERATOR;
    tokens.add(new Token(kind, symbol.equals("!=") ? "<>" : symbol, start, start + length));
    for (int i = length; i < run.length(); i++) {
      tokens.add(new Token(Kind.OPERATOR, run.substring(i, i + 1), start + i, start + i + 1));
    }
  }

  private void refuseJunk(String what, int start) {
    if (Characters.startsWord(in.peek())) {
      throw error("trailing junk after " + what, start);
    }
  }

  private void add(Kind kind, String text, int start) {
    tokens.add(new Token(kind, text, start, in.position()));
  }

  private static String truncated(String name) {
    byte[] utf8 = name.getBytes(UTF_8);
    if (utf8.length <= NAME_BYTES) {
      return name;
    }
    int end = NAME_BYTES;
    while ((utf8[end] & 0xC0) == 0x80) {
      end--;
    }
    return new String(utf8, 0, end, UTF_8);
  }
}
