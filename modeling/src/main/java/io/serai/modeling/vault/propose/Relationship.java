package io.serai.modeling.vault.propose;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.warehouse.repository.References;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A foreign key, declared or implied.
 *
 * @param isNested whether the table holds what repeats within the parent's XML or T24 records
 */
record Relationship(
    String name,
    Relation table,
    List<Attribute> columns,
    Relation parent,
    List<Attribute> referenced,
    boolean isNested) {
  private static final String RECORD = "record";
  private static final String RECORD_TAG = "_record";

  static List<Relationship> from(Relation table, References references, Catalog catalog) {
    List<Relationship> all = new ArrayList<>();
    for (References.Link key : references.from(table)) {
      boolean isNested =
          key.name().equals(RECORD)
              && table instanceof MirroredTable child
              && key.parent() instanceof MirroredTable main
              && child.localId().startsWith(main.localId());
      all.add(
          new Relationship(
              key.name(), table, key.columns(), key.parent(), key.referenced(), isNested));
    }
    if (table instanceof MirroredTable child && child.table().isChild()) {
      Relationship implied = toRecord(child, child.mainTable(catalog));
      if (implied != null) {
        all.add(implied);
      }
    }
    return all;
  }

  /** A declared table's child starts its key with the record's, or has the record's tag. */
  private static @Nullable Relationship toRecord(Relation child, Relation main) {
    Attribute tag = child.named(RECORD_TAG);
    Attribute mainTag = main.named(RECORD_TAG);
    if (tag != null && mainTag != null) {
      return new Relationship(RECORD, child, List.of(tag), main, List.of(mainTag), true);
    }
    int size = main.key().size();
    if (size == 0 || child.key().size() <= size) {
      return null;
    }
    List<Attribute> own = child.key().stream().limit(size).map(child::column).toList();
    return new Relationship(
        RECORD, child, own, main, main.key().stream().map(main::column).toList(), true);
  }

  /** The ids of its own columns, in the order that a key has those which they refer to. */
  List<Integer> columnsFor(List<Integer> parentKey) {
    List<Integer> order = Candidate.ids(referenced);
    return parentKey.stream().map(id -> columns.get(order.indexOf(id)).id()).toList();
  }

  boolean repeats(Relationship other) {
    return parent.id() == other.parent.id()
        && columns.equals(other.columns)
        && referenced.equals(other.referenced);
  }

  boolean isOn(Collection<Attribute> key) {
    return Set.copyOf(columns).equals(Set.copyOf(key));
  }
}
