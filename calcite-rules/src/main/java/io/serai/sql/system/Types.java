package io.serai.sql.system;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.type.TypeModifiers;
import io.serai.sql.function.FunctionEntry;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.TypeName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that one statement sees: the built-in ones, and the enums of its sources. */
final class Types {
  private static final String BUILT_IN = QualifiedName.CATALOG_SCHEMA;

  private final SystemState state;
  private final Map<Long, TypeEntry> byOid = new LinkedHashMap<>();
  private final Map<List<String>, TypeEntry> byName = new HashMap<>();
  private final Map<Type, TypeEntry> enums = new HashMap<>();

  Types(SystemState state) {
    this.state = state;
    for (Kind kind : Kind.values()) {
      if (kind.standsAlone()) {
        Type type = Type.of(kind);
        addWithArray(kind.oid(), BUILT_IN, kind.catalogName(), type, Type.arrayOf(type).oid());
      }
    }
    long records = Type.arrayOf(Type.record(List.of(), List.of())).oid();
    FunctionEntry.PSEUDO_TYPES.forEach(
        (name, oid) ->
            add(new TypeEntry(oid, BUILT_IN, name, null, 0, name.equals("record") ? records : 0)));
    add(new TypeEntry(records, BUILT_IN, "_record", null, Kind.RECORD.oid(), 0));
    // An enum lies in the schema of the first relation that has it, which is its source's.
    for (Relation relation : state.catalog().relations()) {
      for (Attribute column : relation.columns()) {
        Type type = scalar(column.type());
        if (type.kind() == Kind.ENUM && !enums.containsKey(type)) {
          addEnum(type, relation.schema());
        }
      }
    }
  }

  Stream<TypeEntry> all() {
    return byOid.values().stream();
  }

  @Nullable TypeEntry get(long oid) {
    return byOid.get(oid);
  }

  TypeEntry of(Type type) {
    TypeEntry enumeration = enums.get(scalar(type));
    if (enumeration == null) {
      return requireNonNull(get(type.oid()));
    }
    return type.isArray() ? requireNonNull(get(enumeration.array())) : enumeration;
  }

  /** What a type's name means, written as in SQL. */
  @Nullable TypeEntry find(String written) {
    TypeName name = Parser.type(written);
    TypeEntry found = find(name.name().schema(), name.name().name());
    return found != null && name.array() ? get(found.array()) : found;
  }

  boolean isVisible(TypeEntry entry) {
    return entry.equals(find(null, entry.name()));
  }

  /**
   * The type as {@code format_type} spells it.
   *
   * @param modifier as {@code atttypmod}, or null if none is given
   */
  String spell(TypeEntry entry, @Nullable Integer modifier) {
    if (entry.isArray()) {
      return spell(requireNonNull(get(entry.element())), modifier) + "[]";
    }
    Type type = entry.type();
    if (type == null || type.kind() == Kind.ENUM) {
      return isVisible(entry)
          ? Quoting.name(entry.name())
          : Quoting.name(entry.schema(), entry.name());
    }
    return modifier == null ? type.name() : TypeModifiers.apply(type, modifier).toString();
  }

  private @Nullable TypeEntry find(@Nullable String schema, String name) {
    return state.resolve(schema, candidate -> byName.get(List.of(candidate, name)));
  }

  private void addEnum(Type type, String schema) {
    String name = Parser.name(type.enumName()).name();
    long oid = Oids.ofName(schema + "." + type.enumName(), byOid.keySet());
    long array = Oids.ofName(schema + "._" + type.enumName(), byOid.keySet());
    addWithArray(oid, schema, name, type, array);
    enums.put(type, requireNonNull(get(oid)));
  }

  private void addWithArray(long oid, String schema, String name, Type type, long array) {
    add(new TypeEntry(oid, schema, name, type, type.isArray() ? type.element().oid() : 0, array));
    add(new TypeEntry(array, schema, "_" + name, Type.listOf(type), oid, 0));
  }

  private void add(TypeEntry entry) {
    byOid.put(entry.oid(), entry);
    byName.putIfAbsent(List.of(entry.schema(), entry.name()), entry);
  }

  private static Type scalar(Type type) {
    return type.isArray() ? type.element() : type;
  }
}
