package io.serai.catalog;

import static java.util.Objects.requireNonNull;

import io.serai.core.table.ChangeKind;
import io.serai.core.table.Edit;
import io.serai.core.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What one statement did to one table.
 *
 * @param before null if it made the table
 * @param after null if it dropped the table
 * @param statement empty if it is not known
 * @param archive the id of the copy that keeps what it dropped; 0 if it dropped no data
 * @param report what it did, if the two descriptions do not show that
 * @param cascades the views that CASCADE dropped for it, by the number of the column that they went
 *     with; by 0 if that is the table
 * @param fill by number, what the existing rows hold in a new column, unless that is NULL or
 *     unknown
 */
public record TableChange(
    @Nullable Relation before,
    @Nullable Relation after,
    String statement,
    long archive,
    @Nullable Report report,
    Map<Integer, List<View>> cascades,
    Map<Integer, Value> fill) {
  /** A change in the words of the table's source, such as the name of a new partition. */
  public record Report(ChangeKind kind, String detail) {}

  /** Takes a new id for the archive if the change drops data. */
  public static TableChange of(
      @Nullable Relation before, @Nullable Relation after, String statement, LongSupplier newIds) {
    long archive = archivedColumns(before, after).isEmpty() ? 0 : newIds.getAsLong();
    return new TableChange(before, after, statement, archive, null, Map.of(), Map.of());
  }

  /** For a change that keeps nothing: one of a view, or one that is only being tried. */
  public static TableChange unarchived(
      @Nullable Relation before, @Nullable Relation after, String statement) {
    return new TableChange(before, after, statement, 0, null, Map.of(), Map.of());
  }

  public static TableChange reported(Relation table, String statement, Report report) {
    return new TableChange(table, table, statement, 0, report, Map.of(), Map.of());
  }

  public TableChange withoutArchive() {
    return new TableChange(before, after, statement, 0, report, cascades, fill);
  }

  public TableChange withCascades(Map<Integer, List<View>> dropped) {
    return new TableChange(before, after, statement, archive, report, dropped, fill);
  }

  public TableChange withFill(Map<Integer, Value> values) {
    return new TableChange(before, after, statement, archive, report, cascades, Map.copyOf(values));
  }

  public long table() {
    return requireNonNull(after == null ? before : after).id();
  }

  /** The columns whose values go, with those that tell which row each value belonged to. */
  public List<Attribute> archivedColumns() {
    return archivedColumns(before, after);
  }

  /**
   * What the stored rows undergo, between the table's creation and its drop.
   *
   * @param values its {@link #fill}, or none if the rows are about to be written anew
   */
  public List<Edit> edits(Map<Integer, Value> values) {
    List<Edit> edits = new ArrayList<>();
    if (archive != 0) {
      List<Integer> kept = archivedColumns().stream().map(Attribute::id).toList();
      edits.add(new Edit.Freeze(table(), archive, kept));
    }
    if (before != null && after != null && !before.layout().equals(after.layout())) {
      Map<Integer, Value> byId = new HashMap<>();
      values.forEach(
          (number, value) -> byId.put(requireNonNull(after.numbered(number)).id(), value));
      edits.add(new Edit.Reshape(table(), after.layout(), byId));
    }
    return edits;
  }

  private static List<Attribute> archivedColumns(
      @Nullable Relation before, @Nullable Relation after) {
    if (before == null) {
      return List.of();
    }
    List<Integer> staying = after == null ? List.of() : after.layout().columnIds();
    if (staying.containsAll(before.layout().columnIds())) {
      return List.of();
    }
    List<Integer> key = before.key();
    return before.columns().stream()
        .filter(Attribute::isStored)
        .filter(it -> key.isEmpty() || key.contains(it.id()) || !staying.contains(it.id()))
        .toList();
  }
}
