package io.serai.modeling.vault;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.View;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Vault;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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
   * @param origins do the same for its columns
   */
  public record Definition(
      long tracking,
      Purpose purpose,
      String name,
      String sql,
      List<Attribute> columns,
      List<String> origins,
      List<Long> uses) {
    public View toView(long id, String vault) {
      return new View(id, vault, name, columns, false, sql, ZoneOffset.UTC, Map.of(), uses);
    }
  }

  /** Takes a catalog that has the vault's tables. No view reads another, or a source's table. */
  public static List<Definition> of(Catalog catalog, Vault vault) {
    List<Definition> views = new ArrayList<>();
    for (Mapping mapping : vault.mappings()) {
      boolean isLive = mapping.state() != Mapping.State.RETIRED;
      views.addAll(of(catalog, Subject.of(catalog, vault, mapping), isLive));
      for (Reference reference : mapping.references()) {
        views.addAll(of(catalog, Subject.of(catalog, vault, reference), isLive));
      }
    }
    vault.closed().forEach(it -> views.addAll(of(catalog, Subject.of(catalog, vault, it), false)));
    return views;
  }

  /** What is no longer loaded has a past, but nothing current. */
  private static List<Definition> of(Catalog catalog, Subject subject, boolean isLive) {
    ViewWriter writer = new ViewWriter(subject, Generated.of(catalog, subject));
    return isLive
        ? List.of(writer.current(), writer.pointInTime(), writer.dimension())
        : List.of(writer.pointInTime(), writer.dimension());
  }
}
