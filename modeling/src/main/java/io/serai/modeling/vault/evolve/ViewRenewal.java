package io.serai.modeling.vault.evolve;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.TableChange;
import io.serai.catalog.View;
import io.serai.catalog.vault.Vault;
import io.serai.modeling.vault.VaultViews;
import io.serai.modeling.vault.VaultViews.Definition;
import io.serai.sql.evolution.ViewEvolution;
import io.serai.warehouse.evolution.TableFollower.Occasion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a vault's views the texts of its new model. A view keeps its id and a column its number, so
 * that the views above them follow by the ordinary rules, and old names become aliases.
 */
final class ViewRenewal {
  private final Occasion occasion;
  private final Catalog catalog;
  private final String schema;
  private final Map<String, View> unclaimed = new LinkedHashMap<>();
  private final List<View> renewed = new ArrayList<>();

  private ViewRenewal(Occasion occasion, Catalog catalog, String schema) {
    this.occasion = occasion;
    this.catalog = catalog;
    this.schema = schema;
    for (Relation relation : catalog.requireSchema(schema).relations()) {
      if (relation instanceof View view) {
        unclaimed.put(view.name(), view);
      }
    }
  }

  /** Takes a catalog that has the new model's tables, and the old one's views. */
  static Catalog follow(Occasion occasion, Vault was, Catalog catalog, Vault is) {
    Map<List<?>, Definition> earlier = new HashMap<>();
    VaultViews.of(occasion.before(), was).forEach(it -> earlier.put(identity(it), it));
    ViewRenewal renewal = new ViewRenewal(occasion, catalog, is.name());
    List<Definition> fresh = new ArrayList<>();
    for (Definition next : VaultViews.of(catalog, is)) {
      Definition old = earlier.get(identity(next));
      View view = old == null ? null : renewal.unclaimed.remove(old.name());
      if (old == null || view == null) {
        fresh.add(next);
      } else if (!old.equals(next) || !isAsDefined(view, old)) {
        renewal.renew(view, next, old);
      }
    }
    fresh.forEach(renewal::add);
    List<TableChange> drops =
        renewal.unclaimed.values().stream()
            .map(it -> TableChange.unarchived(it, null, ""))
            .toList();
    return catalog.withTables(drops).withViews(renewal.renewed);
  }

  private void add(Definition next) {
    View namesake = unclaimed.remove(next.name());
    if (namesake == null) {
      renewed.add(next.toView(occasion.newIds().getAsLong(), schema));
    } else {
      renew(namesake, next, null);
    }
  }

  private void renew(View view, Definition next, @Nullable Definition old) {
    int last = view.columns().stream().mapToInt(Attribute::number).max().orElse(0);
    List<Attribute> columns = new ArrayList<>();
    for (Attribute column : next.columns()) {
      Attribute was = view.named(column.name());
      if (old != null) {
        int place = old.origins().indexOf(next.origins().get(columns.size()));
        was = place < 0 ? null : view.named(old.columns().get(place).name());
      }
      columns.add(column.withNumber(was == null ? ++last : was.number()));
    }
    View redefined =
        view.withName(schema, next.name()).withQuery(next.sql(), columns, next.uses(), null);
    long revision = view.revision() + (redefined.uses().equals(view.uses()) ? 0 : 1);
    // A new binding knows no former names, so the view never goes back to one that is taken again.
    renewed.add(ViewEvolution.bound(catalog, redefined.withState(revision, null)));
  }

  /** It is not if the vault has failed to follow an earlier change. */
  private static boolean isAsDefined(View view, Definition definition) {
    return shape(view.columns()).equals(shape(definition.columns()));
  }

  private static List<List<?>> shape(List<Attribute> columns) {
    return columns.stream().<List<?>>map(it -> List.of(it.name(), it.type())).toList();
  }

  private static List<?> identity(Definition view) {
    return List.of(view.tracking(), view.purpose());
  }
}
