package io.serai.routes.postgres;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the rows of one relation in the stream change one mirror. */
final class Binding {
  private final Mirror mirror;
  private final RowBuffer rows;
  private final int[] cells;
  private final int[] keyCells;
  private final boolean isKnownLayout;
  private final boolean identifiesRows;
  private final boolean logsWholeRow;

  /**
   * What pgoutput says of a relation before its first row, and again after it has changed.
   *
   * @param identity the columns that an old row is sent with
   */
  record Relation(long oid, boolean logsWholeRow, List<String> columns, List<String> identity) {
    static Relation read(byte[] message, int start) {
      int at = Wire.afterString(message, Wire.afterString(message, start + Integer.BYTES));
      boolean logsWholeRow = message[at] == 'f';
      int count = Wire.int16(message, at + 1);
      at += 1 + Short.BYTES;
      List<String> columns = new ArrayList<>();
      List<String> identity = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        String name = Wire.string(message, at + 1);
        columns.add(name);
        if ((message[at] & 1) != 0) {
          identity.add(name);
        }
        at = Wire.afterString(message, at + 1) + 2 * Integer.BYTES;
      }
      return new Relation(Wire.oid(message, start), logsWholeRow, columns, identity);
    }
  }

  /** Columns are matched by name, since a partition may hold them in another order. */
  Binding(Relation relation, Mirror mirror, boolean asBag) {
    this.logsWholeRow = relation.logsWholeRow();
    this.mirror = mirror;
    this.rows = mirror.rows();
    List<String> names = Mirror.sentColumns(mirror.table());
    int[] key = asBag ? new int[0] : mirror.table().layout().positions(mirror.table().key());
    this.cells = names.stream().mapToInt(relation.columns()::indexOf).toArray();
    this.keyCells = Arrays.stream(key).map(position -> cells[position]).toArray();
    // An heir has columns of its own, but the table itself has none that the mirror does not know.
    this.isKnownLayout =
        relation.columns().containsAll(names)
            && (relation.oid() != mirror.oid()
                || relation.columns().stream()
                    .allMatch(
                        it -> names.contains(it) || mirror.memo().hidden().containsValue(it)));
    this.identifiesRows =
        relation.logsWholeRow()
            || (key.length > 0
                && Arrays.stream(key).mapToObj(names::get).allMatch(relation.identity()::contains));
  }

  Mirror mirror() {
    return mirror;
  }

  /** Whether the row is given whole, as it was before an update or a delete. */
  boolean isWhole(Tuple old) {
    for (int cell : cells) {
      if (cell >= 0 && old.isUnchanged(cell)) {
        return false;
      }
    }
    return logsWholeRow;
  }

  /** Each of these returns false if the message does not say enough. */
  boolean insert(Tuple row) {
    if (!isKnownLayout) {
      return false;
    }
    rows.add(row, cells, 1);
    return true;
  }

  boolean delete(Tuple old) {
    if (!isKnownLayout || !identifiesRows) {
      return false;
    }
    if (keyCells.length == 0) {
      rows.add(old, cells, -1);
    } else {
      rows.removeKey(old, cells);
    }
    return true;
  }

  /** There is no old row if the replica identity stayed the same. */
  boolean update(@Nullable Tuple old, Tuple row) {
    if (!isKnownLayout || !identifiesRows) {
      return false;
    }
    boolean sameKey = keyCells.length > 0;
    for (int cell : keyCells) {
      if (row.isUnchanged(cell)) {
        return false;
      }
      sameKey &= old == null || old.agrees(row, cell);
    }
    return (sameKey || (old != null && delete(old))) && insert(row);
  }
}
