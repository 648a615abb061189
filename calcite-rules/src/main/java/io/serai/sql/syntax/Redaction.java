package io.serai.sql.syntax;

import io.serai.core.error.SeraiException;
import io.serai.sql.syntax.Token.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A statement's text in the forms that may be stored. What is left out is shown as an ellipsis.
 *
 * @param text as written, unless it may hold a secret or values for a table
 * @param pattern with parameters in place of its constants, and without comments
 */
public record Redaction(String text, String pattern) {
  /** The characters that are looked at. One more tells that there were more. */
  public static final int LIMIT = 4096;

  private static final String ELLIPSIS = "…";
  private static final List<String> SIGNS_OF_SECRETS =
      List.of(
          ("password passwd passphrase pwd secret token credential authorization jaas jdbc: ://"
                  + " apikey api_key api-key accesskey access_key privatekey private_key")
              .split(" "));
  private static final Set<String> HAVE_SECRETS = Keywords.words("source sink user role");
  private static final Set<String> QUERIES =
      Keywords.words("select with values insert update delete explain");
  private static final Set<String> COMMAND_WORDS =
      Keywords.words(
          "select with values insert update delete explain create alter drop show set copy sync"
              + " source sink user role table materialized view index schema pathway");

  /** What is written to a table must be gone once it is purged, and parameters are private. */
  private static final Set<String> BRING_VALUES =
      Keywords.words("insert update delete default execute");

  private static final Set<String> BEFORE_OPTIONS = Keywords.words("with set options");
  private static final Set<String> AFTER_KEYS =
      Keywords.words("having limit offset fetch select window");
  private static final Set<String> TAKE_A_UNIT = Keywords.words("date_trunc date_part");
  private static final Set<String> BEFORE_OPERAND = Keywords.words("( , between and");
  private static final Set<Kind> NUMBERS = Set.of(Kind.INTEGER, Kind.DECIMAL);
  private static final Pattern UNIT = Pattern.compile("[A-Za-z]{3,12}");

  /** For a statement that was parsed. */
  public static Redaction of(String sql) {
    Text text = new Text(sql);
    String first = text.keyword(0);
    boolean defines = first.equals("create") || first.equals("alter");
    if (defines && HAVE_SECRETS.contains(text.keyword(1))) {
      return text.upTo(Set.of("(", "password"));
    }
    if (first.equals("set") && text.hintsAtSecret()) {
      return text.upTo(Set.of("=", "to"));
    }
    String pattern = text.pattern(text.tokens.size());
    boolean copiesQuery =
        defines && text.keyword(1).equals("table") && text.has(Set.of("select", "values"));
    boolean hides =
        text.hintsAtSecret()
            || text.has(BRING_VALUES)
            || copiesQuery
            || (defines && text.hasOptions());
    return new Redaction(hides ? pattern : text.written(), pattern);
  }

  /** The pattern of a query or a change, without the search for secrets. */
  public static String patternOf(String sql) {
    Text text = new Text(sql);
    return text.pattern(text.tokens.size());
  }

  /** For a text that is no statement, in which any word could be a password. */
  public static Redaction ofMalformed(String sql) {
    Text text = new Text(sql);
    if (QUERIES.contains(text.keyword(0)) && !text.hintsAtSecret() && !text.has(HAVE_SECRETS)) {
      return text.upTo(Set.of(";"));
    }
    int count = 0;
    while (COMMAND_WORDS.contains(text.keyword(count))) {
      count++;
    }
    return text.first(count);
  }

  /** The tokens of a text, as far as they are whole and within the limit. */
  private static final class Text {
    private final String sql;
    private final Characters characters;
    private final List<Token> tokens;
    private final boolean isWhole;

    Text(String whole) {
      boolean isLong = whole.length() > LIMIT;
      this.sql = isLong ? whole.substring(0, LIMIT) : whole;
      this.characters = legible(sql);
      List<Token> read = Lexer.splitUntilFault(characters);
      boolean ends = !read.isEmpty() && read.get(read.size() - 1).kind() == Kind.END;
      this.isWhole = ends && !isLong;
      // The limit may have cut the last token short.
      int dropped = (ends ? 1 : 0) + (isLong && ends ? 1 : 0);
      this.tokens = read.subList(0, Math.max(0, read.size() - dropped));
    }

    private static Characters legible(String sql) {
      try {
        return new Characters(sql);
      } catch (SeraiException illegible) {
        int before = illegible.problem().position() - 1;
        return new Characters(sql.substring(0, sql.offsetByCodePoints(0, before)));
      }
    }

    String keyword(int index) {
      return index >= 0 && index < tokens.size() ? tokens.get(index).keyword() : "";
    }

    boolean has(Set<String> keywords) {
      return tokens.stream().anyMatch(it -> keywords.contains(it.keyword()));
    }

    boolean hintsAtSecret() {
      String folded = sql.toLowerCase(Locale.ROOT);
      return SIGNS_OF_SECRETS.stream().anyMatch(folded::contains);
    }

    boolean hasOptions() {
      for (int i = 1; i < tokens.size(); i++) {
        if (keyword(i).equals("(") && BEFORE_OPTIONS.contains(keyword(i - 1))) {
          return true;
        }
      }
      return false;
    }

    String written() {
      if (isWhole) {
        return sql;
      }
      int end = tokens.isEmpty() ? 1 : tokens.get(tokens.size() - 1).end();
      return characters.between(1, end) + " " + ELLIPSIS;
    }

    /** Up to the first of some keywords, and with it. */
    Redaction upTo(Set<String> last) {
      int count = 0;
      while (count < tokens.size() && !last.contains(keyword(count - 1))) {
        count++;
      }
      return first(count);
    }

    Redaction first(int count) {
      String pattern = pattern(count);
      return new Redaction(pattern, pattern);
    }

    String pattern(int count) {
      StringBuilder out = new StringBuilder();
      long parameters = tokens.stream().filter(it -> it.kind() == Kind.PARAMETER).count();
      int depth = 0;
      int depthOfKeys = -1;
      for (int i = 0; i < count; i++) {
        Token token = tokens.get(i);
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (token.is("by")) {
          depthOfKeys = depth;
        } else if (depth < depthOfKeys || AFTER_KEYS.contains(token.keyword())) {
          depthOfKeys = -1;
        }
        if (i > 0 && tokens.get(i - 1).end() < token.start()) {
          out.append(' ');
        }
        if (isData(i, depth == depthOfKeys)) {
          out.append('$').append(++parameters);
        } else if (!isSign(i)) {
          out.append(characters.between(token.start(), token.end()));
        }
      }
      return count == tokens.size() && isWhole ? out.toString() : (out + " " + ELLIPSIS).strip();
    }

    /** A sign goes with its number, since a parameter under it could be given no type. */
    private boolean isSign(int index) {
      return keyword(index).equals("-")
          && index > 0
          && index + 1 < tokens.size()
          && NUMBERS.contains(tokens.get(index + 1).kind())
          && (tokens.get(index - 1).kind() == Kind.OPERATOR
              || BEFORE_OPERAND.contains(keyword(index - 1)));
    }

    /** The position of a key and the unit of a date say what is asked, and are no data. */
    private boolean isData(int index, boolean isAmongKeys) {
      Token token = tokens.get(index);
      String before = keyword(index - 1);
      return switch (token.kind()) {
        case INTEGER -> !(isAmongKeys && (before.equals("by") || before.equals(",")));
        case DECIMAL -> true;
        case STRING ->
            !(TAKE_A_UNIT.contains(keyword(index - 2)) && UNIT.matcher(token.text()).matches());
        case QUOTED_NAME -> token.text().contains(":") || token.text().contains("=");
        default -> false;
      };
    }
  }
}
