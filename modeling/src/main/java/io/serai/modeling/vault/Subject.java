package io.serai.modeling.vault;

import static io.serai.catalog.VaultTable.FIRST_PAYLOAD;
import static io.serai.catalog.VaultTable.HASH_KEY;
import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.IndexNames;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Satellite;
import io.serai.catalog.vault.Vault;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a set of views shows: the rows of a source table, or one of its relationships. In SQL, the
 * tracked rows are {@code t}, the hub or link {@code o}, a link's hubs {@code h0}, {@code h1}, …
 * and the satellites {@code s0}, {@code s1}, ….
 *
 * @param hubs those at the ends of a link
 * @param subKey how many of the satellites' first payload columns identify a row
 * @param fields the source's stored columns, in the types that the vault holds them in
 * @param former satellites' columns that the source no longer has
 * @param source null for a relationship, and for a table that has gone
 */
record Subject(
    String name,
    VaultTable owner,
    List<VaultTable> hubs,
    VaultTable tracking,
    int subKey,
    List<VaultTable> satellites,
    List<Field> fields,
    List<Field> former,
    @Nullable Relation source) {

  /**
   * A view's column, and the SQL that gives it.
   *
   * @param origin tells it from the others through renames and retypes
   */
  record Field(String name, Type type, String sql, String origin) {
    Field(String name, Type type, String sql) {
      this(name, type, sql, sql);
    }

    static Field of(String alias, Attribute column) {
      return new Field(
          column.name(),
          column.type(),
          Quoting.name(alias, column.name()),
          alias + "." + column.number());
    }

    Field named(String other) {
      return new Field(other, type, sql, origin);
    }

    /** A merged hub or a widened satellite holds values in another type than the source's. */
    Field like(Attribute column) {
      return type.equals(column.type()) || column.type().holds(Kind.ENUM)
          ? named(column.name())
          : new Field(
              column.name(), column.type(), "CAST(" + sql + " AS " + column.type() + ")", origin);
    }
  }

  static Subject of(Catalog catalog, Vault vault, Mapping mapping) {
    VaultTable owner = table(catalog, mapping.target());
    VaultTable tracking = table(catalog, mapping.tracking());
    List<VaultTable> hubs = hubsOf(catalog, vault, owner);
    Map<Integer, Field> bySource = new LinkedHashMap<>();
    for (int end = 0; end < mapping.keys().size(); end++) {
      VaultTable hub = hubs.isEmpty() ? owner : hubs.get(end);
      put(bySource, mapping.keys().get(end), hubs.isEmpty() ? "o" : "h" + end, hub);
    }
    put(bySource, mapping.subKey(), "t", tracking);
    List<VaultTable> satellites = new ArrayList<>();
    List<Field> former = new ArrayList<>();
    for (Satellite satellite : mapping.satellites()) {
      VaultTable table = table(catalog, satellite.table());
      String alias = "s" + satellites.size();
      satellites.add(table);
      Map<Integer, Integer> sources = new HashMap<>();
      satellite.fields().forEach(field -> sources.put(field.column(), field.source()));
      for (Attribute column : table.payload()) {
        Integer from = sources.get(column.id());
        if (from != null) {
          bySource.putIfAbsent(from, Field.of(alias, column));
        } else if (column.id() >= FIRST_PAYLOAD + mapping.subKey().size()) {
          former.add(Field.of(alias, column));
        }
      }
    }
    Relation source =
        mapping.state() == Mapping.State.RETIRED ? null : catalog.relation(mapping.source());
    List<Field> fields =
        source == null
            ? List.copyOf(bySource.values())
            : source.columns().stream()
                .filter(it -> bySource.containsKey(it.id()))
                .map(it -> requireNonNull(bySource.get(it.id())).named(it.name()))
                .toList();
    int subKey = mapping.subKey().size();
    return new Subject(
        mapping.name(), owner, hubs, tracking, subKey, satellites, fields, former, source);
  }

  /** Each end gives its hash key, and its business keys under the end's name. */
  static Subject of(Catalog catalog, Vault vault, Reference reference) {
    VaultTable link = table(catalog, reference.link());
    List<VaultTable> hubs = hubsOf(catalog, vault, link);
    List<Field> fields = new ArrayList<>();
    link.payload().forEach(end -> fields.add(Field.of("o", end)));
    for (int end = 0; end < hubs.size(); end++) {
      String role = link.payload().get(end).name().replaceFirst("_hk$", "");
      for (Attribute key : hubs.get(end).payload()) {
        String name =
            key.name().startsWith(role) ? key.name() : IndexNames.spell(role, key.name(), "");
        fields.add(Field.of("h" + end, key).named(name));
      }
    }
    VaultTable tracking = table(catalog, reference.tracking());
    return new Subject(
        reference.name(), link, hubs, tracking, 0, List.of(), fields, List.of(), null);
  }

  /** The fields in the source's types, which only the current rows are sure to fit. */
  List<Field> currentFields() {
    return fields.stream()
        .map(it -> source == null ? it : it.like(requireNonNull(source.named(it.name()))))
        .toList();
  }

  /** The columns that identify a row in the tracking satellite, or in one of the others. */
  List<Attribute> identityIn(VaultTable satellite) {
    return Stream.concat(
            Stream.of(satellite.column(HASH_KEY)), satellite.payload().stream().limit(subKey))
        .toList();
  }

  private static void put(
      Map<Integer, Field> fields, List<Integer> sources, String alias, VaultTable table) {
    for (int i = 0; i < sources.size(); i++) {
      fields.putIfAbsent(sources.get(i), Field.of(alias, table.payload().get(i)));
    }
  }

  private static List<VaultTable> hubsOf(Catalog catalog, Vault vault, VaultTable owner) {
    return owner.role() == VaultTable.Role.LINK
        ? requireNonNull(vault.link(owner.id())).hubs().stream()
            .map(id -> table(catalog, id))
            .toList()
        : List.of();
  }

  private static VaultTable table(Catalog catalog, long id) {
    return (VaultTable) requireNonNull(catalog.relation(id));
  }
}
