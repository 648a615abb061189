package io.serai.catalog;

import io.serai.catalog.vault.Vault;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Data Vaults of a catalog, by name. */
public record Vaults(List<Vault> all) {
  /** Why a vault and a source that is not copied exclude each other. */
  public static final String NEEDS_COPY =
      "A vault records every change of a row, and only a copy shows them all.";

  static final Vaults NONE = new Vaults(List.of());

  public Vaults {
    all = all.stream().sorted(Comparator.comparing(Vault::name)).toList();
  }

  public @Nullable Vault named(String name) {
    return all.stream().filter(it -> it.name().equals(name)).findAny().orElse(null);
  }

  public Vault require(String name) {
    Vault vault = named(name);
    if (vault == null) {
      throw missing(name);
    }
    return vault;
  }

  public @Nullable Vault withId(long id) {
    return all.stream().filter(it -> it.id() == id).findAny().orElse(null);
  }

  /** Those that are made from a source or a local schema. */
  public List<Vault> from(String schema) {
    return all.stream().filter(it -> it.from().contains(schema)).toList();
  }

  public static SeraiException nameTaken(String name) {
    return SqlState.DUPLICATE_SCHEMA.error("vault \"" + name + "\" already exists");
  }

  public static SeraiException missing(String name) {
    return SqlState.UNDEFINED_OBJECT.error("vault \"" + name + "\" does not exist");
  }

  Vaults with(Vault vault) {
    Stream<Vault> others = all.stream().filter(it -> it.id() != vault.id());
    return new Vaults(Stream.concat(others, Stream.of(vault)).toList());
  }

  /** After a schema has been renamed or, for a null name, dropped. */
  Vaults withSchema(String name, @Nullable String newName) {
    UnaryOperator<String> moved = it -> newName != null && it.equals(name) ? newName : it;
    return new Vaults(
        all.stream()
            .filter(it -> newName != null || !it.name().equals(name))
            .map(
                it ->
                    it.withNames(
                        moved.apply(it.name()),
                        it.from().stream()
                            .filter(from -> newName != null || !from.equals(name))
                            .map(moved)
                            .toList()))
            .toList());
  }
}
