package io.serai.pathways;

import io.serai.core.error.SqlState;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An immutable set of constructs, each with the extent that the pathway to it has given it. */
public final class Schema {
  private final Map<Scheme, Extent> extents;

  private Schema(Map<Scheme, Extent> extents) {
    this.extents = Collections.unmodifiableMap(extents);
  }

  /** The start of a pathway, where all is stored. A table must come before its columns. */
  public static Schema stored(Collection<? extends Scheme> schemes) {
    Builder builder = new Builder();
    schemes.forEach(scheme -> builder.put(scheme, new Extent.Stored(scheme)));
    return builder.build();
  }

  public Set<Scheme> schemes() {
    return extents.keySet();
  }

  /** Follows a construct back along the pathway, in one lookup. Null if there is no such thing. */
  public @Nullable Extent unfold(Scheme scheme) {
    return extents.get(scheme);
  }

  Builder toBuilder() {
    Builder builder = new Builder();
    extents.forEach(builder::put);
    return builder;
  }

  /** A schema part of the way along a pathway. It never holds a column without its table. */
  public static final class Builder {
    private final Map<Label, Table> tables = new LinkedHashMap<>();

    private record Table(Extent extent, Map<Label, Extent> columns) {}

    private Builder() {}

    void put(Scheme scheme, Extent extent) {
      requireFree(scheme);
      if (scheme instanceof Scheme.Attribute attribute) {
        tableOf(scheme).columns().put(attribute.column(), extent);
      } else {
        tables.put(scheme.table(), new Table(extent, new LinkedHashMap<>()));
      }
    }

    Extent remove(Scheme scheme) {
      Table table = tableOf(scheme);
      if (scheme instanceof Scheme.Attribute attribute) {
        Extent removed = table.columns().remove(attribute.column());
        if (removed == null) {
          throw SqlState.UNDEFINED_COLUMN.error(scheme + " does not exist");
        }
        return removed;
      }
      // Were columns to go with their table, the inverse step would not bring them back.
      if (!table.columns().isEmpty()) {
        throw SqlState.DEPENDENT_OBJECTS_STILL_EXIST
            .error(scheme + " still has columns")
            .hint("Delete or contract its columns first.");
      }
      tables.remove(scheme.table());
      return table.extent();
    }

    void rename(Scheme from, Scheme to) {
      if (from instanceof Scheme.Table && to instanceof Scheme.Table) {
        Table table = tableOf(from);
        tables.remove(from.table());
        requireFree(to);
        tables.put(to.table(), table);
      } else if (from.construct().equals(to.construct()) && from.table().equals(to.table())) {
        put(to, remove(from));
      } else {
        throw SqlState.WRONG_OBJECT_TYPE.error(from + " cannot be renamed to " + to);
      }
    }

    Schema build() {
      Map<Scheme, Extent> extents = new LinkedHashMap<>();
      tables.forEach(
          (label, table) -> {
            Scheme.Table scheme = new Scheme.Table(label);
            extents.put(scheme, table.extent());
            table.columns().forEach((column, its) -> extents.put(scheme.attribute(column), its));
          });
      return new Schema(extents);
    }

    private void requireFree(Scheme scheme) {
      boolean taken =
          scheme instanceof Scheme.Attribute attribute
              ? tableOf(scheme).columns().containsKey(attribute.column())
              : tables.containsKey(scheme.table());
      if (taken) {
        throw SqlState.DUPLICATE_OBJECT.error(scheme + " already exists");
      }
    }

    private Table tableOf(Scheme scheme) {
      Table table = tables.get(scheme.table());
      if (table == null) {
        throw SqlState.UNDEFINED_TABLE.error(new Scheme.Table(scheme.table()) + " does not exist");
      }
      return table;
    }
  }
}
