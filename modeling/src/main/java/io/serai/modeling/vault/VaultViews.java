package io.serai.modeling.vault;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.View;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The plain views that come with a vault: three for each table, and three for each link of one. */
public final class VaultViews {
  private VaultViews() {}

  /** What a view is for. Its name is the prefix and then what it shows. */
  public enum Purpose {
    CURRENT("current_"),
    POINT_IN_TIME("pit_"),
    DIMENSION("dim_");

    private final String prefix;

    Purpose(String prefix) {
      this.prefix = prefix;
    }

    public String prefix() {
      return prefix;
    }
  }

  /**
   * A view as the model defines it now.
   *
   * @param tracking the id of the tracking satellite, which with the purpose identifies the view
   *     through any change of the model
   */
  public record Definition(
      long tracking,
      Purpose purpose,
      String name,
      String sql,
      List<Attribute> columns,
      List<Long> uses) {
    public View toView(long id, String vault) {
      return new View(id, vault, name, columns, false, sql, ZoneOffset.UTC, Map.of(), uses);
    }
  }

  /** Takes a catalog that has the vault's tables. No view reads another, or a source's table. */
  public static List<Definition> of(Catalog catalog, Vault vault) {
    return vault.mappings().stream().flatMap(it -> of(catalog, vault, it).stream()).toList();
  }

  /** The views of one table and of its relationships. */
  public static List<Definition> of(Catalog catalog, Vault vault, Mapping mapping) {
    return Stream.concat(
            Stream.of(Subject.of(catalog, vault, mapping)),
            mapping.references().stream().map(it -> Subject.of(catalog, vault, it)))
        .map(subject -> new ViewWriter(subject, Generated.of(catalog, subject)))
        .flatMap(writer -> Stream.of(writer.current(), writer.pointInTime(), writer.dimension()))
        .toList();
  }
}
