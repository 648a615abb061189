package io.serai.sql.system;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.ObjectIds;
import io.serai.core.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code pg_type} and {@code pg_enum}. */
final class TypeTables {
  /** The columns that name a type's own functions, and how those names end. */
  static final Map<String, String> FUNCTIONS =
      Map.of("typinput", "in", "typoutput", "out", "typreceive", "recv", "typsend", "send");

  private record Label(TypeEntry type, int position, String text) {}

  private TypeTables() {}

  static Map<String, TableRows<?>> all() {
    TableRows<TypeEntry> types =
        TableRows.of(state -> state.types().all())
            .with("oid", TypeEntry::oid)
            .with("typname", TypeEntry::name)
            .looksUp("typnamespace", (state, type) -> state.schemaOid(type.schema()))
            .with("typlen", TypeEntry::length)
            .with("typbyval", TypeEntry::isByValue)
            .with("typtype", TypeEntry::sort)
            .with("typcategory", TypeEntry::category)
            .with("typispreferred", TypeEntry::isPreferred)
            .with("typelem", TypeEntry::element)
            .with("typarray", TypeEntry::array)
            .with("typalign", TypeEntry::alignment)
            .with("typstorage", TypeEntry::storage)
            .with("typcollation", TypeEntry::collation);
    FUNCTIONS.forEach((column, role) -> types.with(column, type -> regproc(type.function(role))));
    return Map.of(
        "pg_type",
        types,
        "pg_enum",
        TableRows.of(
                state ->
                    state.types().all().filter(it -> it.is(Kind.ENUM)).flatMap(TypeTables::labels))
            .with("oid", label -> Oids.ofName(label.type().oid() + "." + label.text()))
            .with("enumtypid", label -> label.type().oid())
            .with("enumsortorder", Label::position)
            .with("enumlabel", Label::text));
  }

  private static Value regproc(String name) {
    Heap heap = new Heap();
    return Value.of(Type.of(Kind.REGPROC), ObjectIds.of(Oids.ofName(name), name, heap), heap);
  }

  private static Stream<Label> labels(TypeEntry enumeration) {
    List<String> labels = requireNonNull(enumeration.type()).labels();
    return IntStream.range(0, labels.size())
        .mapToObj(i -> new Label(enumeration, i + 1, labels.get(i)));
  }
}
