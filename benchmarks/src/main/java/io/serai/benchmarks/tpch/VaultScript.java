package io.serai.benchmarks.tpch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Satellite;
import io.serai.catalog.vault.Vault;
import io.serai.modeling.vault.hash.HashSql;
import io.serai.modeling.vault.hash.Hasher;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The statements that give PostgreSQL a vault's first load. They trust the source's keys, so they
 * neither remove duplicates nor look for orphans, and a tracking satellite copies its hash keys.
 */
final class VaultScript {
  private final Catalog catalog;
  private final Vault vault;
  private final HashSql hashes;

  VaultScript(Catalog catalog, String name) {
    this.catalog = catalog;
    this.vault = catalog.vaults().require(name);
    this.hashes = HashSql.forPostgres(vault.hashing());
  }

  List<VaultTable> tables() {
    return catalog.requireSchema(vault.name()).relations().stream()
        .filter(it -> it instanceof VaultTable && it.id() != vault.collisions())
        .map(VaultTable.class::cast)
        .toList();
  }

  String create() {
    StringBuilder script = new StringBuilder("CREATE SCHEMA " + vault.name());
    for (VaultTable table : tables()) {
      String columns =
          table.columns().stream().map(it -> it.name() + " " + it.type()).collect(joining(", "));
      script.append("; CREATE TABLE %s (%s)".formatted(table.qualifiedName(), columns));
    }
    return script.toString();
  }

  /** Scripts that can run side by side, those of the largest tables first. */
  List<String> inserts() {
    List<String> scripts = new ArrayList<>();
    for (Table table : Lists.reverse(List.of(Table.values()))) {
      for (Mapping mapping : vault.mappings()) {
        Relation source = relation(mapping.source());
        if (source.name().equals(table.sqlName())) {
          addInserts(mapping, source, scripts);
        }
      }
    }
    return scripts;
  }

  List<String> keys() {
    return tables().stream()
        .filter(it -> !it.key().isEmpty())
        .map(
            it ->
                "ALTER TABLE %s ADD PRIMARY KEY (%s)"
                    .formatted(it.qualifiedName(), it.column(VaultTable.HASH_KEY).name()))
        .toList();
  }

  private void addInserts(Mapping mapping, Relation source, List<String> scripts) {
    List<Integer> key = mapping.keys().stream().flatMap(List::stream).toList();
    for (Satellite satellite : mapping.satellites()) {
      List<String> attributes =
          satellite.fields().stream().map(it -> source.column(it.source()).name()).toList();
      String hashdiff =
          hashes.hashdiff(texts(Hasher.inHashdiffOrder(vault.hashing(), attributes, it -> it)));
      String values = String.join(", ", hash(source, key), "now()", hashdiff);
      scripts.add(
          insert(
              satellite.table(),
              values + ", " + String.join(", ", attributes),
              source,
              source.name()));
    }
    List<String> payload =
        vault.link(mapping.target()) == null
            ? names(source, key)
            : mapping.keys().stream().map(end -> hash(source, end)).toList();
    scripts.add(tracked(mapping.target(), mapping.tracking(), source, key, payload));
    for (Reference reference : mapping.references()) {
      List<Integer> both = Stream.concat(key.stream(), reference.columns().stream()).toList();
      List<String> ends = List.of(hash(source, key), hash(source, reference.columns()));
      scripts.add(tracked(reference.link(), reference.tracking(), source, both, ends));
    }
  }

  private String tracked(
      long id, long tracking, Relation source, List<Integer> key, List<String> payload) {
    Relation table = relation(id);
    String values = hash(source, key) + ", " + String.join(", ", payload) + ", now()";
    String came = table.column(VaultTable.HASH_KEY).name() + ", now(), false";
    return insert(id, values, source, source.name())
        + "; "
        + insert(tracking, came, source, table.qualifiedName());
  }

  private String insert(long table, String values, Relation source, String from) {
    return "INSERT INTO %s SELECT %s, '%s' FROM %s"
        .formatted(relation(table).qualifiedName(), values, source.qualifiedName(), from);
  }

  private Relation relation(long id) {
    return requireNonNull(catalog.relation(id));
  }

  private String hash(Relation source, List<Integer> columns) {
    return hashes.key(texts(names(source, columns)));
  }

  private static List<String> names(Relation source, List<Integer> columns) {
    return columns.stream().map(id -> source.column(id).name()).toList();
  }

  private static List<String> texts(List<String> columns) {
    return columns.stream().map(name -> name + "::text").toList();
  }
}
