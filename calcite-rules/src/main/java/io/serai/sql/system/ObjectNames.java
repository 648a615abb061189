package io.serai.sql.system;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.ArrayShape;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.Composites;
import io.serai.core.value.ObjectIds;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Over;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Quoting;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code regclass} and its kin: an object's OID from its name, and its name from its OID. */
@Over({Kind.REGCLASS, Kind.REGTYPE, Kind.REGNAMESPACE, Kind.REGPROC})
public final class ObjectNames {
  private static final Pattern NUMBER = Pattern.compile("\\d+|-");

  private ObjectNames() {}

  /** The kind of object that a call gives, by itself or in an array. */
  public static final class Target {
    private final Type type;
    private final Kind kind;
    private final ArrayShape shape = new ArrayShape();

    public Target(CallSite site) {
      type = site.result();
      kind = type.isArray() ? type.element().kind() : type.kind();
    }
  }

  @Sql(value = ".by_name(text) T", canFail = true)
  public static long byName(long text, Heap heap, Target target, SystemState state, Heap out) {
    return named(Words.toString(text, heap), target.kind, state, out);
  }

  @Sql(value = ".by_names(text) T[]", canFail = true)
  public static long byNames(long text, Heap heap, Target target, SystemState state, Heap out) {
    Value names =
        TextFormat.of(Type.arrayOf(Type.TEXT), ZoneOffset.UTC).parse(Words.toString(text, heap));
    return map(
        names.word(),
        names.heap(),
        target,
        name -> byName(name, names.heap(), target, state, out),
        out);
  }

  @Sql(".with_name(T) T")
  public static long withName(long object, Heap heap, Target target, SystemState state, Heap out) {
    return value(target.kind, ObjectIds.oid(object, heap), state, out);
  }

  @Sql(".with_names(anyarray) anyarray")
  public static long withNames(long array, Heap heap, Target target, SystemState state, Heap out) {
    return map(array, heap, target, object -> withName(object, heap, target, state, out), out);
  }

  @Sql(
      value = {
        "to_regclass(text) regclass",
        "to_regtype(text) regtype",
        "to_regnamespace(text) regnamespace",
        "to_regproc(text) regproc"
      },
      canFail = true,
      nullable = true)
  public static long ifAny(long text, Heap heap, Target target, SystemState state, Heap out) {
    Long oid = find(target.kind, Words.toString(text, heap), state);
    return oid == null ? Routine.NULL : value(target.kind, oid, state, out);
  }

  static long value(Kind kind, long oid, SystemState state, Heap out) {
    String name = nameOf(kind, oid, state);
    return name == null ? ObjectIds.unnamed(oid, out) : ObjectIds.of(oid, name, out);
  }

  static QualifiedName parse(String written) {
    try {
      return Parser.name(written);
    } catch (SeraiException malformed) {
      throw SqlState.INVALID_NAME.error("invalid name syntax").causedBy(malformed);
    }
  }

  static SeraiException missing(Kind kind, String name) {
    return switch (kind) {
      case REGCLASS ->
          SqlState.UNDEFINED_TABLE.error("relation \"" + parse(name) + "\" does not exist");
      case REGNAMESPACE ->
          SqlState.INVALID_SCHEMA_NAME.error("schema \"" + name + "\" does not exist");
      case REGTYPE -> SqlState.UNDEFINED_OBJECT.error("type \"" + name + "\" does not exist");
      default -> SqlState.UNDEFINED_FUNCTION.error("function \"" + name + "\" does not exist");
    };
  }

  static @Nullable Long find(Kind kind, String name, SystemState state) {
    return switch (kind) {
      case REGCLASS ->
          Optional.ofNullable(state.classes().find(name)).map(ClassEntry::oid).orElse(null);
      case REGTYPE ->
          Optional.ofNullable(state.types().find(name)).map(TypeEntry::oid).orElse(null);
      case REGNAMESPACE -> state.schemas().get(parse(name).toString());
      default -> function(parse(name).name(), state);
    };
  }

  static @Nullable String nameOf(Kind kind, long oid, SystemState state) {
    Optional<String> name =
        switch (kind) {
          case REGCLASS ->
              Optional.ofNullable(state.classes().get(oid)).map(state.classes()::spell);
          case REGTYPE ->
              Optional.ofNullable(state.types().get(oid)).map(it -> state.types().spell(it, null));
          case REGNAMESPACE ->
              Optional.ofNullable(state.schemas().inverse().get(oid)).map(Quoting::name);
          default ->
              Optional.ofNullable(RoutineTables.byOid().get(oid))
                  .map(function -> Quoting.name(function.name()))
                  .or(() -> typeFunctions(state).filter(it -> Oids.ofName(it) == oid).findAny());
        };
    return name.orElse(null);
  }

  private static long named(String name, Kind kind, SystemState state, Heap out) {
    if (NUMBER.matcher(name).matches()) {
      long unnamed = TextFormat.of(Type.of(kind), ZoneOffset.UTC).parse(name, out);
      return value(kind, ObjectIds.oid(unnamed, out), state, out);
    }
    Long oid = find(kind, name, state);
    if (oid == null) {
      throw missing(kind, name);
    }
    return value(kind, oid, state, out);
  }

  private static long map(long array, Heap heap, Target target, LongUnaryOperator each, Heap out) {
    CompositeBuilder builder = new CompositeBuilder(target.type).start();
    for (int i = 0; i < Composites.count(array, heap); i++) {
      if (Composites.isNull(array, heap, i)) {
        builder.addNull();
      } else {
        builder.add(each.applyAsLong(Composites.get(array, heap, i)), out);
      }
    }
    return builder.finish(target.shape.like(array, heap), out);
  }

  private static @Nullable Long function(String name, SystemState state) {
    if (typeFunctions(state).anyMatch(name::equals)) {
      return Oids.ofName(name);
    }
    List<Long> oids =
        RoutineTables.byOid().entrySet().stream()
            .filter(function -> function.getValue().name().equals(name))
            .map(Map.Entry::getKey)
            .toList();
    if (oids.size() > 1) {
      throw SqlState.AMBIGUOUS_FUNCTION.error("more than one function named \"" + name + "\"");
    }
    return oids.isEmpty() ? null : oids.get(0);
  }

  /** Drivers tell arrays by the names of these, which cannot be called. */
  private static Stream<String> typeFunctions(SystemState state) {
    return state
        .types()
        .all()
        .flatMap(type -> TypeTables.FUNCTIONS.values().stream().map(type::function));
  }
}
