package io.serai.modeling.vault;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.View;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The plain views that come with a vault, for each table and for each of its links. */
public final class VaultViews {
  private VaultViews() {}

  /** What a view is for. Its name is the prefix and then what it shows. */
  public enum Purpose {
    CURRENT("current_"),
    POINT_IN_TIME("pit_"),
    DIMENSION("dim_"),
    BRIDGE("bridge_");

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
    Map<Long, Subject> sameAs = sameAsLinks(catalog, vault);
    List<Definition> views = new ArrayList<>();
    for (Mapping mapping : vault.mappings()) {
      List<Subject> subjects = new ArrayList<>(List.of(Subject.of(catalog, vault, mapping)));
      mapping.references().forEach(it -> subjects.add(Subject.of(catalog, vault, it)));
      subjects.forEach(
          it -> views.addAll(of(catalog, it, mapping.state() != Mapping.State.RETIRED, sameAs)));
    }
    vault
        .closed()
        .forEach(it -> views.addAll(of(catalog, Subject.of(catalog, vault, it), false, sameAs)));
    return views;
  }

  /** What is no longer loaded has a past, but nothing current. */
  private static List<Definition> of(
      Catalog catalog, Subject subject, boolean isLive, Map<Long, Subject> sameAs) {
    ViewWriter writer = new ViewWriter(subject, Generated.of(catalog, subject));
    List<Definition> views = new ArrayList<>(isLive ? List.of(writer.current()) : List.of());
    views.addAll(List.of(writer.pointInTime(), writer.dimension()));
    BridgeWriter bridge = new BridgeWriter(subject, sameAs);
    if (bridge.isNeeded()) {
      views.add(bridge.bridge());
    }
    return views;
  }

  /** By the id of the hub at their far end. */
  private static Map<Long, Subject> sameAsLinks(Catalog catalog, Vault vault) {
    Map<Long, Subject> links = new HashMap<>();
    Stream.concat(
            vault.mappings().stream().flatMap(it -> it.references().stream()),
            vault.closed().stream())
        .filter(it -> it.foreignKey().isEmpty())
        .map(it -> Subject.of(catalog, vault, it))
        .forEach(it -> links.putIfAbsent(it.hubs().get(1).id(), it));
    return links;
  }
}
