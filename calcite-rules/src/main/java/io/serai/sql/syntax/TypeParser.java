package io.serai.sql.syntax;

import com.google.common.primitives.Ints;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Token.Kind;
import java.util.Arrays;
import java.util.List;

/** The names of types, and constants that have a type in front. */
final class TypeParser {
  private static final int REAL_BITS = 24;
  private static final int DOUBLE_BITS = 53;

  private static final String[] KEYWORDS =
      """
      integer,int,smallint,bigint,real,double precision,float,boolean,numeric,decimal,dec,varchar,\
      character,char,nchar,national character,national char,bit,timestamp,time,interval"""
          .split(",", -1);

  /** Longer phrases come before those that they start with. */
  private static final String[] INTERVAL_FIELDS =
      """
      year to month,day to hour,day to minute,day to second,hour to minute,hour to second,\
      minute to second,year,month,day,hour,minute,second"""
          .split(",", -1);

  private TypeParser() {}

  static TypeName type(Tokens in) {
    in.refuse("", "setof");
    TypeName type = simpleType(in, List.of(1));
    if (type.name().name().equals("interval") && type.modifiers().isEmpty()) {
      type = withFields(in, type);
    }
    boolean array = in.accept("array");
    while (in.accept("[")) {
      if (in.at(Kind.INTEGER)) {
        in.take();
      }
      in.expect("]");
      array = true;
    }
    return new TypeName(type.name(), type.modifiers(), type.fields(), array);
  }

  /** Whether {@code date '…'} or its like comes next, and not a column or a call. */
  static boolean isAtConstant(Tokens in) {
    Token second = in.peek(1);
    boolean continuesType =
        switch (second.keyword()) {
          case "(", "varying", "precision", "character", "char" -> true;
          case "with", "without" -> in.peek(2).is("time");
          default -> second.kind() == Kind.STRING;
        };
    if (continuesType && Arrays.stream(KEYWORDS).anyMatch(in::at)) {
      return true;
    }
    int length = CallParser.functionNameLength(in);
    Token after = in.peek(length).is("(") ? in.afterParentheses(length) : in.peek(length);
    return length > 0 && after.kind() == Kind.STRING;
  }

  static Expression constant(Tokens in) {
    TypeName type = simpleType(in, List.of());
    Expression.Literal text = PrimaryParser.string(in);
    boolean takesFields = type.name().name().equals("interval") && type.modifiers().isEmpty();
    return new Expression.Cast(
        text, takesFields ? withFields(in, type) : type, type.name().position());
  }

  static TypeName builtIn(String name, Span span, List<Integer> modifiers) {
    return new TypeName(QualifiedName.builtIn(name, span), modifiers, "", false);
  }

  /** A type without an interval's fields. A bare CHAR has length 1, except before a constant. */
  private static TypeName simpleType(Tokens in, List<Integer> charLength) {
    Span span = in.peek().span();
    String keyword = in.acceptAny(KEYWORDS);
    return switch (keyword) {
      case "" -> namedType(in);
      case "integer", "int" -> builtIn("int4", span, List.of());
      case "smallint" -> builtIn("int2", span, List.of());
      case "bigint" -> builtIn("int8", span, List.of());
      case "real" -> builtIn("float4", span, List.of());
      case "double precision" -> builtIn("float8", span, List.of());
      case "boolean" -> builtIn("bool", span, List.of());
      case "float" -> builtIn(floatName(in), span, List.of());
      case "numeric", "decimal", "dec" -> builtIn("numeric", span, modifiers(in));
      case "varchar", "interval" -> builtIn(keyword, span, precision(in));
      case "bit" -> builtIn(in.accept("varying") ? "varbit" : "bit", span, modifiers(in));
      case "timestamp", "time" -> {
        List<Integer> digits = precision(in);
        boolean zoned =
            in.acceptAny("with time zone", "without time zone").equals("with time zone");
        yield builtIn(zoned ? keyword + "tz" : keyword, span, digits);
      }
      default -> {
        String name = in.accept("varying") ? "varchar" : "bpchar";
        yield builtIn(
            name, span, in.at("(") || name.equals("varchar") ? precision(in) : charLength);
      }
    };
  }

  private static TypeName namedType(Tokens in) {
    if (!in.peek().namesFunction()) {
      throw in.unexpected();
    }
    return new TypeName(in.qualified(in.label()), modifiers(in), "", false);
  }

  private static TypeName withFields(Tokens in, TypeName interval) {
    String fields = in.acceptAny(INTERVAL_FIELDS);
    List<Integer> digits = fields.endsWith("second") ? precision(in) : List.of();
    return new TypeName(interval.name(), digits, fields, false);
  }

  private static String floatName(Tokens in) {
    int position = in.peek(1).start();
    int bits = precision(in).stream().findFirst().orElse(DOUBLE_BITS);
    if (bits < 1 || bits > DOUBLE_BITS) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("precision for type float must be between 1 and " + DOUBLE_BITS + " bits")
          .at(position);
    }
    return bits <= REAL_BITS ? "float4" : "float8";
  }

  private static List<Integer> precision(Tokens in) {
    return in.accept("(") ? List.of(in.closing(integer(in))) : List.of();
  }

  private static List<Integer> modifiers(Tokens in) {
    return in.at("(")
        ? in.listInParentheses(tokens -> tokens.accept("-") ? -integer(tokens) : integer(tokens))
        : List.of();
  }

  private static int integer(Tokens in) {
    Integer value = in.at(Kind.INTEGER) ? Ints.tryParse(in.peek().text()) : null;
    if (value == null) {
      throw in.unexpected();
    }
    in.take();
    return value;
  }
}
