package io.serai.sql.function;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.function.Formal.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The types that the families of an overload stand for in one call.
 *
 * @param element what anyelement, anynonarray, enum and the elements of anyarray all are
 * @param compatible what anycompatible and the elements of anycompatiblearray are cast to
 * @param record what the records are cast to
 */
record Instance(@Nullable Type element, Type compatible, Type record) {
  private static final Type NO_FIELDS = Type.record(List.of(), List.of());

  /** Null if the arguments cannot be implicitly cast to the overload's parameters. */
  static @Nullable Instance of(Overload overload, List<@Nullable Type> arguments) {
    if (!overload.takes(arguments.size())) {
      return null;
    }
    List<Type> elements = new ArrayList<>();
    List<@Nullable Type> compatibles = new ArrayList<>();
    List<@Nullable Type> records = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Type argument = arguments.get(i);
      Formal formal = overload.parameter(i);
      if (argument != null && !accepts(formal, argument)) {
        return null;
      }
      if (argument != null && formal instanceof Family family && family != Family.ANY) {
        Type type = family.isArray() ? argument.element() : argument;
        switch (family) {
          case ANYCOMPATIBLE, ANYCOMPATIBLEARRAY -> compatibles.add(type.withoutModifiers());
          case RECORD -> records.add(type);
          default -> elements.add(type.withoutModifiers());
        }
      }
    }
    Instance instance = unify(elements, compatibles, records);
    return instance != null && instance.suits(overload) ? instance : null;
  }

  /** What an argument is cast to: nothing new if it can stand as it is. */
  Type parameter(Formal formal, @Nullable Type argument) {
    if (formal == Family.ANY) {
      return Objects.requireNonNullElse(argument, Type.TEXT);
    }
    Type type = typeOf(formal);
    return argument != null && argument.withoutModifiers().equals(type) ? argument : type;
  }

  /** A record that the overload gives has no fields, until a column definition list names them. */
  Type result(Overload overload) {
    return overload.result() == Family.RECORD ? NO_FIELDS : typeOf(overload.result());
  }

  private Type typeOf(Formal formal) {
    if (formal instanceof Formal.Exact exact) {
      return exact.type();
    }
    Family family = (Family) formal;
    Type type =
        switch (family) {
          case ANYCOMPATIBLE, ANYCOMPATIBLEARRAY -> compatible;
          case RECORD -> record;
          default -> element;
        };
    if (type == null) {
      throw SqlState.DATATYPE_MISMATCH.error(
          "could not determine polymorphic type because input has type unknown");
    }
    return family.isArray() ? Type.arrayOf(type) : type;
  }

  private static boolean accepts(Formal formal, Type argument) {
    return formal instanceof Formal.Exact exact
        ? Casts.isImplicit(argument, exact.type())
        : formal.admits(argument);
  }

  private static @Nullable Instance unify(
      List<Type> elements, List<@Nullable Type> compatibles, List<@Nullable Type> records) {
    if (!elements.stream().allMatch(type -> Casts.areAlike(type, elements.get(0)))) {
      return null;
    }
    try {
      return new Instance(
          elements.isEmpty() ? null : elements.get(0),
          Casts.commonType("argument", compatibles),
          records.isEmpty() ? NO_FIELDS : Casts.commonType("argument", records));
    } catch (SeraiException noCommonType) {
      return null;
    }
  }

  /** There are no arrays of arrays, and an enum cannot be guessed. */
  private boolean suits(Overload overload) {
    if (overload.mentions(Family.ANYCOMPATIBLEARRAY) && compatible.isArray()) {
      return false;
    }
    return element == null
        ? !overload.mentions(Family.ENUM)
        : !(overload.mentions(Family.ANYARRAY) && element.isArray());
  }
}
