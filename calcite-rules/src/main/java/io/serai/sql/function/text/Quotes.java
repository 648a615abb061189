package io.serai.sql.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Composites;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Evaluator;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Signature;
import io.serai.sql.function.Sql;
import io.serai.sql.function.Zoned;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Quoting;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes names and values as SQL, and reads names and escapes. */
public final class Quotes {
  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("\\\\(?:\\\\|u?(\\p{XDigit}{4})|\\+(\\p{XDigit}{6})|U(\\p{XDigit}{8})|)");
  private static final String SPACE = "[ \\t\\n\\r\\f]*+";
  private static final Pattern NAME_PART =
      Pattern.compile(
          SPACE
              + "(?:\"((?:[^\"]++|\"\")++)\"|([A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*+))"
              + SPACE
              + "(\\.?)");

  private Quotes() {}

  /** Casts the one argument of a call to text. */
  public static final class AsText implements Zoned {
    private final Evaluator cast;

    public AsText(CallSite site) {
      Type type = site.operand(0).type().member(0);
      Signature toText = Objects.requireNonNull(Functions.cast(type, Type.TEXT, Coercion.EXPLICIT));
      cast = new Evaluator(toText.call(List.of(new Expr.Input(0, type)), site.zone()));
    }
  }

  @Sql("quote_ident(text) text")
  public static long name(long name, Heap heap, Heap out) {
    return Words.of(Quoting.name(Words.toString(name, heap)), out);
  }

  @Sql(
      value = {"quote_literal(text) text", "quote_literal(anyelement) text"},
      strict = false,
      nullable = true)
  public static long literal(long argument, Heap heap, AsText asText, Heap out) {
    return Composites.isNull(argument, heap, 0)
        ? Routine.NULL
        : nullable(argument, heap, asText, out);
  }

  @Sql(
      value = {"quote_nullable(text) text", "quote_nullable(anyelement) text"},
      strict = false)
  public static long nullable(long argument, Heap heap, AsText asText, Heap out) {
    int offset = out.size();
    if (Composites.isNull(argument, heap, 0)) {
      Slices.append("NULL", out);
    } else {
      asText.cast.run(Composites.get(argument, heap, 0), heap);
      appendLiteral(asText.cast.word(), asText.cast.heap(), out);
    }
    return Words.finish(out, offset);
  }

  @Sql(
      value = "parse_ident(text, boolean) text[]",
      names = {"str", "strict"},
      defaults = "true",
      canFail = true)
  public static long nameParts(long name, Heap heap, long strict, Heap out) {
    String text = Words.toString(name, heap);
    CompositeBuilder parts = new CompositeBuilder(Type.arrayOf(Type.TEXT));
    Matcher part = NAME_PART.matcher(text);
    for (int at = 0; part.region(at, text.length()).lookingAt(); at = part.end()) {
      String quoted = part.group(1);
      String spelled =
          quoted == null ? Ascii.toLowerCase(part.group(2)) : quoted.replace("\"\"", "\"");
      parts.add(Words.of(spelled, out), out);
      if (part.group(3).isEmpty()) {
        if (strict != 0 && part.end() < text.length()) {
          break;
        }
        return parts.finish(out);
      }
    }
    throw SqlState.INVALID_PARAMETER_VALUE.error(
        "string is not a valid identifier: \"" + text + '"');
  }

  @Sql(value = "unistr(text) text", canFail = true)
  public static long unescape(long text, Heap heap, Heap out) {
    String plain =
        UNICODE_ESCAPE
            .matcher(Words.toString(text, heap))
            .replaceAll(it -> Matcher.quoteReplacement(meaning(it)));
    if (!UTF_8.newEncoder().canEncode(plain)) {
      throw SqlState.SYNTAX_ERROR.error("invalid Unicode surrogate pair");
    }
    return Words.of(plain, out);
  }

  static void appendLiteral(long text, Heap heap, Heap out) {
    Slices.append(CodePoints.indexOf(text, heap, '\\') < 0 ? "'" : "E'", out);
    for (int at = 0; at < Words.length(text); at++) {
      byte next = Words.byteAt(text, heap, at);
      Slices.append(next, out);
      if (next == '\'' || next == '\\') {
        Slices.append(next, out);
      }
    }
    Slices.append('\'', out);
  }

  private static String meaning(MatchResult escape) {
    if (escape.group().equals("\\")) {
      throw SqlState.SYNTAX_ERROR
          .error("invalid Unicode escape")
          .hint("Unicode escapes must be \\XXXX, \\+XXXXXX, \\uXXXX, or \\UXXXXXXXX.");
    }
    String digits = escape.group().replaceAll("\\P{XDigit}", "");
    int point = digits.isEmpty() ? '\\' : HexFormat.fromHexDigits(digits);
    if (point == 0 || !Character.isValidCodePoint(point)) {
      throw SqlState.INVALID_PARAMETER_VALUE.error("invalid Unicode code point: " + digits);
    }
    return Character.toString(point);
  }
}
