package io.serai.sql.function;

import static io.serai.sql.function.Safety.integerDigits;

import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A cast in two steps, either of which may be free: to the target's kind, then to its modifiers.
 *
 * @param explicit whether text that is too long is cut, not refused
 */
record Casts(boolean explicit) implements Definition {
  static @Nullable Signature find(Type from, Type to, Coercion context) {
    Coercion needed = needed(from, to);
    if (needed == null || !context.allows(needed)) {
      return null;
    }
    boolean cuts = context == Coercion.EXPLICIT && limitsText(to);
    return new Signature(Routine.CAST, List.of(from), to, new Casts(cuts));
  }

  /** A cast that is known to exist. */
  static Expr apply(Expr operand, Type to, ZoneId zone) {
    return new Casts(true).expand(new CallSite(List.of(operand), to, zone));
  }

  static boolean isImplicit(Type from, Type to) {
    return needed(from, to) == Coercion.IMPLICIT;
  }

  /** Whether two types differ at most in their modifiers and the names of their fields. */
  static boolean areAlike(Type a, Type b) {
    return a.kind() == b.kind()
        && a.enumName().equals(b.enumName())
        && a.members().size() == b.members().size()
        && IntStream.range(0, a.members().size()).allMatch(i -> areAlike(a.member(i), b.member(i)));
  }

  static Type commonType(String construct, List<@Nullable Type> types) {
    List<Type> typed = types.stream().filter(Objects::nonNull).distinct().toList();
    if (typed.isEmpty()) {
      return Type.TEXT;
    }
    Type common = typed.get(0);
    for (Type next : typed) {
      if (Category.of(next.kind()) != Category.of(common.kind())) {
        throw SqlState.DATATYPE_MISMATCH.error(
            "%s types %s and %s cannot be matched"
                .formatted(construct, common.name(), next.name()));
      }
      if (!Category.prefers(common.kind())
          && isImplicit(common, next)
          && !isImplicit(next, common)) {
        common = next;
      }
    }
    if (common.holds(Kind.RECORD) && typed.size() > 1) {
      common = commonMembers(construct, common, typed);
    }
    for (Type type : typed) {
      if (find(type, common, Coercion.IMPLICIT) == null) {
        throw SqlState.CANNOT_COERCE.error(
            "%s could not convert type %s to %s".formatted(construct, type.name(), common.name()));
      }
    }
    boolean allSame = typed.size() == 1 && types.stream().allMatch(Objects::nonNull);
    return allSame ? common : common.withoutModifiers();
  }

  /** Records keep the field names of the first. */
  private static Type commonMembers(String construct, Type first, List<Type> types) {
    if (types.stream().anyMatch(type -> type.members().size() != first.members().size())) {
      throw SqlState.DATATYPE_MISMATCH.error(
          construct + " cannot match record types with different numbers of columns");
    }
    List<Type> members = new ArrayList<>();
    for (int i = 0; i < first.members().size(); i++) {
      List<@Nullable Type> alternatives = new ArrayList<>();
      for (Type type : types) {
        alternatives.add(type.member(i));
      }
      members.add(commonType(construct, alternatives));
    }
    return first.isArray() ? Type.arrayOf(members.get(0)) : Type.record(first.labels(), members);
  }

  @Override
  public Expr expand(CallSite site) {
    Expr operand = site.operand(0);
    Type to = site.result();
    if (operand.type().equals(to)) {
      return operand;
    }
    if (goesByMember(operand.type(), to)) {
      return MemberCasts.expand(site, explicit);
    }
    Expr converted = convert(operand, to.withoutModifiers(), site.zone());
    if (to.isArray()) {
      return MemberCasts.expand(new CallSite(List.of(converted), to, site.zone()), explicit);
    }
    return hasModifiers(to) ? modify(converted, operand.type(), to) : converted;
  }

  private static Expr convert(Expr operand, Type to, ZoneId zone) {
    Kind from = operand.type().kind();
    if (from == to.kind() || sharesRepresentation(from, to.kind())) {
      return Exprs.relabel(operand, to);
    }
    if ((from == Kind.NAME || to.kind() == Kind.NAME) && from != Kind.TEXT) {
      return convert(convert(operand, Type.TEXT, zone), to, zone);
    }
    Overload overload = Objects.requireNonNull(Library.conversion(from, to.kind())).overload();
    Expr.Call call = (Expr.Call) overload.expand(new CallSite(List.of(operand), to, zone));
    return fitsFloat(operand.type(), to.kind()) ? Exprs.infallible(call) : call;
  }

  private Expr modify(Expr converted, Type from, Type to) {
    if (meetsModifiers(from, to)) {
      return Exprs.relabel(converted, to);
    }
    String name = explicit && to.kind().isText() ? "cut" : "fit";
    Expr.Call call = Library.call(Library.INTERNAL + name, to, converted);
    boolean safe =
        switch (to.kind()) {
          case CHAR, VARCHAR -> explicit;
          // Rounding may carry into one more digit.
          case NUMERIC ->
              integerDigits(from) + (from.scale() > to.scale() ? 1 : 0) <= integerDigits(to);
          default -> to.kind() != Kind.INTERVAL;
        };
    return safe ? Exprs.infallible(call) : call;
  }

  private static boolean meetsModifiers(Type from, Type to) {
    return from.kind() == to.kind()
        && to.kind() != Kind.CHAR
        && hasModifiers(from)
        && from.scale() == to.scale()
        && from.precision() <= to.precision();
  }

  /** Whether every value of a numeric type lies within a float's range. */
  private static boolean fitsFloat(Type from, Kind to) {
    int exponent = to == Kind.REAL ? 37 : 307;
    return from.kind() == Kind.NUMERIC
        && to.isFloat()
        && integerDigits(from) <= exponent
        && from.scale() <= exponent;
  }

  private static boolean goesByMember(Type from, Type to) {
    return to.kind() == Kind.ARRAY
        ? from.isArray()
        : to.kind() == Kind.RECORD && from.kind() == Kind.RECORD;
  }

  private static @Nullable Coercion needed(Type from, Type to) {
    if (!goesByMember(from, to)) {
      return areDifferentEnums(from, to) ? null : needed(from.kind(), to.kind());
    }
    if (from.members().size() != to.members().size()) {
      return null;
    }
    Coercion most = Coercion.IMPLICIT;
    for (int i = 0; i < to.members().size(); i++) {
      Coercion member = needed(from.member(i), to.member(i));
      if (member == null) {
        return null;
      }
      most = most.allows(member) ? most : member;
    }
    return most;
  }

  private static @Nullable Coercion needed(Kind from, Kind to) {
    if (from == to || sharesRepresentation(from, to) || (from.isText() && to == Kind.NAME)) {
      return Coercion.IMPLICIT;
    }
    if (from == Kind.NAME || to == Kind.NAME) {
      // By way of text, which every kind can be cast to and from.
      return to.isText() ? Coercion.ASSIGNMENT : Coercion.EXPLICIT;
    }
    Library.Conversion conversion = Library.conversion(from, to);
    return conversion == null ? null : conversion.context();
  }

  private static boolean sharesRepresentation(Kind from, Kind to) {
    return switch (from) {
      case SMALLINT -> to == Kind.INTEGER || to == Kind.BIGINT;
      case INTEGER -> to == Kind.BIGINT;
      case REAL -> to == Kind.DOUBLE;
      case VARCHAR, TEXT -> to.isText() && to != Kind.NAME;
      case NAME -> to == Kind.TEXT;
      default -> false;
    };
  }

  private static boolean areDifferentEnums(Type a, Type b) {
    return a.kind() == b.kind() && !a.enumName().equals(b.enumName());
  }

  private static boolean limitsText(Type type) {
    return (type.kind().isText() && hasModifiers(type))
        || type.members().stream().anyMatch(Casts::limitsText);
  }

  private static boolean hasModifiers(Type type) {
    return type.precision() != Type.UNLIMITED;
  }
}
