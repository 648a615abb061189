package io.serai.warehouse.sink;

import static java.util.stream.Collectors.joining;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.table.Selection;
import io.serai.core.value.TextFormat;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.StateStore;
import io.serai.storage.TableVersion;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts a view's rows by a key that a person has named, to refuse it once two rows share it. */
final class KeyCensus implements AutoCloseable {
  private static final int ROWS = 0;

  private final Outline outline;
  private final StateStore state;
  private final KeyTable keys;
  private final Selection key;

  KeyCensus(Outline outline, StateStore parent) {
    this.state = parent.forReaders();
    this.outline = outline;
    this.keys = state.keyTable(outline.shape().keyTypes(), 1);
    this.key = Selection.of(outline.shape().key().stream().map(it -> it + 1).toList());
  }

  /** Moves on from the version that it has counted or, if that is null, from no rows. */
  void follow(@Nullable TableVersion counted, TableVersion view) {
    if (counted == null) {
      view.scan(key, this::count);
    } else {
      view.changesSince(counted, key, this::count);
    }
  }

  @Override
  public void close() {
    state.close();
  }

  /** Removals come before additions, and no key has two rows before either. */
  private void count(Batch rows) {
    int[] ids = new int[rows.size()];
    keys.findOrAdd(rows.columns(), rows.size(), ids);
    for (int row = 0; row < ids.length; row++) {
      long count = keys.records().addToSlot(ids[row], ROWS, rows.weight(row));
      if (count == 0) {
        keys.remove(ids[row]);
      } else if (count > 1) {
        throw repeated(rows, row);
      }
    }
  }

  private SeraiException repeated(Batch rows, int row) {
    List<String> names = outline.shape().names();
    return SqlState.UNIQUE_VIOLATION
        .error(
            "the key of sink \"%s\" is not unique: \"%s\" has several rows with (%s)=(%s)"
                .formatted(
                    outline.sink().name(),
                    outline.view().qualifiedName(),
                    outline.shape().key().stream().map(names::get).collect(joining(", ")),
                    Arrays.stream(rows.columns()).map(it -> text(it, row)).collect(joining(", "))))
        .hint("Correct the rows, or name another key with ALTER SINK … SET. key = '' is none.");
  }

  private static String text(Column column, int row) {
    return column.isNull(row)
        ? "null"
        : TextFormat.of(column.type(), ZoneOffset.UTC).toString(column.word(row), column.heap());
  }
}
