package io.serai.modeling.vault.load;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Satellite;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.storage.TableVersion;

/** Tells whether a table's net change is all that a vault needs after a change of the catalog. */
final class Continuity {
  private Continuity() {}

  /** Takes the feed and the table as the vault last followed them, and as they are now. */
  static boolean holds(Feed was, TableVersion before, Feed is, TableVersion after) {
    if (!after.continues(before) || !hasSameKeys(was.mapping, is.mapping)) {
      return false;
    }
    for (int id : is.selection().columnIds()) {
      if (before.layout().columnIds().contains(id)
          && !(after.continuesColumn(before, id) && keepsValues(was, is, id))) {
        return false;
      }
    }
    for (Satellite satellite : is.mapping.satellites()) {
      Feed.Attributes old =
          was.satellites.stream()
              .filter(it -> it.table().id() == satellite.table())
              .findAny()
              .orElse(null);
      if (old == null || !satellite.fields().stream().allMatch(it -> goesOn(it, was, is, old))) {
        return false;
      }
    }
    return true;
  }

  static boolean isRetyped(Relation was, Relation is) {
    return is.columns().stream()
        .anyMatch(
            column -> {
              Attribute old = was.numbered(column.number());
              return old == null ? !hasFirstId(column) : !old.type().equals(column.type());
            });
  }

  private static boolean hasSameKeys(Mapping was, Mapping is) {
    return was.target() == is.target()
        && was.tracking() == is.tracking()
        && was.unique() == is.unique()
        && was.keys().equals(is.keys())
        && was.subKey().equals(is.subKey())
        && is.references().stream()
            .allMatch(it -> was.references().stream().anyMatch(old -> isSame(old, it)));
  }

  private static boolean isSame(Reference was, Reference is) {
    return was.link() == is.link()
        && was.tracking() == is.tracking()
        && was.columns().equals(is.columns());
  }

  private static boolean keepsValues(Feed was, Feed is, int id) {
    Type type = is.source.column(id).type();
    return type.equals(was.source.column(id).type())
        || type.kind() == Kind.VARCHAR
        || type.kind() == Kind.TEXT;
  }

  /**
   * Whether the field is bound as it was, or else is new on both sides. The satellite's rows have
   * then been given the same default as the source's.
   */
  private static boolean goesOn(Satellite.Field field, Feed was, Feed is, Feed.Attributes old) {
    int place = old.ids().indexOf(field.column());
    if (place >= 0) {
      return was.sourceId(old.inputs().get(place)) == field.source();
    }
    return !old.table().layout().columnIds().contains(field.column())
        && was.source.numbered(is.source.column(field.source()).number()) == null
        && hasFirstId(is.source.column(field.source()));
  }

  /** A column that is added and then retyped is stored anew, without its default. */
  private static boolean hasFirstId(Attribute column) {
    return column.id() == column.number();
  }
}
