package io.serai.catalog;

import static java.util.function.Predicate.not;

import io.serai.catalog.vault.Vault;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Data Vaults of a catalog, by name. */
public record Vaults(List<Vault> all) {
  /** Why a vault and a source that is not copied exclude each other. */
  public static final String NEEDS_COPY =
      "A vault records every change of a row, and only a copy shows them all.";

  private static final Pattern NAME = Pattern.compile("((\"[^\"]*\")+|\\w+)\\.?");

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

  Vaults withSchemaRenamed(String name, String newName) {
    return new Vaults(all.stream().map(it -> renamed(it, name, newName)).toList());
  }

  Vaults withoutSchema(String name) {
    return new Vaults(
        all.stream()
            .filter(it -> !it.name().equals(name))
            .map(
                it ->
                    it.withNames(it.name(), it.from().stream().filter(not(name::equals)).toList()))
            .toList());
  }

  private static Vault renamed(Vault vault, String schema, String newName) {
    UnaryOperator<String> moved = it -> it.equals(schema) ? newName : it;
    Map<String, String> options = new LinkedHashMap<>(vault.options());
    options.replaceAll((option, list) -> requalified(list, schema, newName));
    return vault
        .withNames(moved.apply(vault.name()), vault.from().stream().map(moved).toList())
        .withOptions(options);
  }

  /** In a stored option, only a schema's name has a dot after it. */
  private static String requalified(String list, String schema, String newName) {
    List<String> spellings = List.of(schema + ".", quoted(schema) + ".");
    return NAME.matcher(list)
        .replaceAll(
            it ->
                Matcher.quoteReplacement(
                    spellings.contains(it.group()) ? quoted(newName) + "." : it.group()));
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
