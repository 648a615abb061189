package io.serai.warehouse.usage;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.repository.Ledger;
import io.serai.core.column.Batch;
import io.serai.core.table.Edit;
import io.serai.core.table.Selection;
import io.serai.core.value.JavaValues;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one ledger back. */
record StoredRows(Ledger<?> ledger, TableVersion table) {
  /** One row, which is valid only while it is being visited. */
  record Cells(List<String> columns, Batch rows, int row) {
    @Nullable Object get(String column) {
      return JavaValues.toJava(rows.column(columns.indexOf(column)), row);
    }

    Number number(String column) {
      return (Number) requireNonNull(get(column));
    }

    long whole(String column) {
      return number(column).longValue();
    }

    String text(String column) {
      return (String) requireNonNull(get(column));
    }

    Instant time(String column) {
      return ((OffsetDateTime) requireNonNull(get(column))).toInstant();
    }
  }

  static StoredRows of(Ledger<?> ledger, Contents contents) {
    return new StoredRows(ledger, requireNonNull(contents.table(ledger.table().id())));
  }

  void forEach(Consumer<Cells> action) {
    visit(ledger.table().columns().stream().map(it -> it.name()).toList(), List.of(), action);
  }

  /** Visits the rows whose time is later than a moment. */
  void forEachAfter(String time, Instant moment, Consumer<Cells> action) {
    visit(
        ledger.table().columns().stream().map(it -> it.name()).toList(),
        List.of(new Selection.Bound(ledger.id(time), JavaValues.fromJava(moment), null)),
        cells -> {
          if (cells.time(time).isAfter(moment)) {
            action.accept(cells);
          }
        });
  }

  /** Visits the words of some columns, which is far quicker than their values. */
  void scan(Consumer<Batch> action, String... columns) {
    table.scan(Selection.of(Stream.of(columns).map(ledger::id).toList()), action::accept);
  }

  long lastId() {
    long[] last = {0};
    scan(
        rows -> {
          for (int row = 0; row < rows.size(); row++) {
            last[0] = Math.max(last[0], rows.column(0).word(row));
          }
        },
        "id");
    return last[0];
  }

  /** Gives each row the name that goes with its id. Where there is none, it keeps the last. */
  void rename(String id, String name, LongFunction<@Nullable String> names, List<Edit> edits) {
    int idAt = ledger.id(id) - 1;
    int nameAt = ledger.id(name) - 1;
    table.scan(
        Selection.of(table.layout().columnIds()),
        rows -> {
          Batch changed = Batch.of(rows.types());
          BitSet unchanged = new BitSet();
          for (int row = 0; row < rows.size(); row++) {
            String today =
                rows.column(idAt).isNull(row) ? null : names.apply(rows.column(idAt).word(row));
            if (today != null && !today.equals(JavaValues.toJava(rows.column(nameAt), row))) {
              // Another name of the row may change in the same commit.
              int first = changed.size() * rows.width();
              unchanged.set(first + 1, first + rows.width());
              unchanged.clear(first + nameAt);
              copy(rows, row, nameAt, today, changed);
            }
          }
          if (!changed.isEmpty()) {
            edits.add(new Edit.Rows(ledger.table().id(), changed, unchanged));
          }
        });
  }

  /** Writes the table anew with other texts in a column, so that no file keeps the old ones. */
  void rewrite(String column, UnaryOperator<String> change, List<Edit> edits) {
    int at = ledger.id(column) - 1;
    edits.add(new Edit.Truncate(ledger.table().id()));
    table.scan(
        Selection.of(table.layout().columnIds()),
        rows -> {
          Batch changed = Batch.of(rows.types());
          for (int row = 0; row < rows.size(); row++) {
            if (JavaValues.toJava(rows.column(at), row) instanceof String text) {
              copy(rows, row, at, change.apply(text), changed);
            } else {
              changed.append(rows, row, 1);
            }
          }
          edits.add(new Edit.Rows(ledger.table().id(), changed));
        });
  }

  private static void copy(Batch rows, int row, int at, String text, Batch out) {
    for (int i = 0; i < rows.width(); i++) {
      if (i == at) {
        JavaValues.fromJava(text).appendTo(out.column(i));
      } else {
        out.column(i).append(rows.column(i), row);
      }
    }
    out.endRow(1);
  }

  private void visit(List<String> columns, List<Selection.Bound> bounds, Consumer<Cells> action) {
    table.scan(
        new Selection(columns.stream().map(ledger::id).toList(), bounds),
        rows -> {
          for (int row = 0; row < rows.size(); row++) {
            action.accept(new Cells(columns, rows, row));
          }
        });
  }
}
