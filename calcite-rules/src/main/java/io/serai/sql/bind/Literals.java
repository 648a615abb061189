package io.serai.sql.bind;

import com.google.common.primitives.Longs;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.TypeName;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.stream.Stream;

/** Constants, and the syntax that gives a value a type or a collation. */
final class Literals {
  /** Those that order text by code point, as Serai does. */
  private static final Set<String> COLLATIONS =
      Set.of("default", "C", "POSIX", "ucs_basic", "C.utf8", "C.UTF-8");

  private Literals() {}

  static Operand bind(Expression.Literal literal) {
    int position = literal.position();
    return switch (literal.kind()) {
      case NULL -> new Operand.Text(null, position);
      case STRING -> new Operand.Text(literal.text(), position);
      case BOOLEAN -> constant(literal.text().equals("true") ? Value.TRUE : Value.FALSE, position);
      case INTEGER, DECIMAL -> constant(Coercions.at(position, () -> number(literal)), position);
    };
  }

  static Operand constant(Value value, int position) {
    return new Operand.Typed(new Expr.Literal(value), position);
  }

  static Expr cast(ExpressionBinder binder, Expression.Cast cast) {
    TypeName name = cast.type();
    if (!name.fields().isEmpty()
        && cast.operand() instanceof Expression.Literal constant
        && constant.kind() == Expression.LiteralKind.STRING) {
      Type type = TypeNames.resolve(name.withoutFields(), Stream.empty());
      return new Expr.Literal(
          Coercions.at(
              constant.position(),
              () -> IntervalFields.read(constant.text(), type, name.fields())));
    }
    if (name.name().name().equals(Kind.RECORD.catalogName())) {
      return RecordSyntax.cast(binder, cast);
    }
    Type type = binder.context().type(name);
    if (binder.clause() == Clause.GENERATED
        && (type.kind().servesCatalog() || name.name().name().startsWith("_"))) {
      // A source names in this way a type that it sends as text, which has other operators.
      throw SeraiException.unsupported("type " + type.name() + " in a generated column");
    }
    if (type.kind() == Kind.ARRAY && cast.operand() instanceof Expression.Array array) {
      return ArraySyntax.constructor(binder, array, type);
    }
    Operand operand = binder.bind(cast.operand());
    Expr result = binder.coercions().explicit(operand, type, cast.position());
    binder.placeholders().noteCast(result);
    return result;
  }

  static Operand collate(ExpressionBinder binder, Expression.Collate collate) {
    Operand operand = binder.bind(collate.operand());
    Type type = operand.type();
    if (type != null && !(type.isArray() ? type.element() : type).kind().isText()) {
      throw SqlState.DATATYPE_MISMATCH
          .error("collations are not supported by type " + Coercions.nameOf(type))
          .at(collate.position());
    }
    if (!COLLATIONS.contains(collate.collation().name())) {
      throw SeraiException.unsupported("collation \"" + collate.collation() + "\"")
          .hint("Text is ordered by code point, as with COLLATE \"C\".")
          .at(collate.position());
    }
    return operand;
  }

  /** In the first of integer, bigint and numeric that holds it. */
  static Value number(Expression.Literal literal) {
    Long whole = Longs.tryParse(literal.text());
    if (whole == null) {
      return TextFormat.of(Type.NUMERIC, ZoneOffset.UTC).parse(literal.text());
    }
    return Value.of(whole == whole.intValue() ? Type.INTEGER : Type.BIGINT, whole);
  }
}
