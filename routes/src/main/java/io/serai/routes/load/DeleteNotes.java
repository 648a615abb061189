package io.serai.routes.load;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.routes.feed.Json;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/**
 * Notes the keys that messages delete while their table has rejected rows, so that a retry does not
 * put those rows back. Each load makes one note, whose name ends in its time.
 */
final class DeleteNotes {
  private static final String BATCH = "/load/deleted/";
  private static final String FORGOTTEN_AT = "/load/deletes-forgotten-at";
  private static final long MOST_CHARS = 16 << 20;
  private static final long CHARS_BETWEEN_REVIEWS = 1 << 20;

  private final SourceContext context;
  private final String localId;
  private final LongSupplier clock;

  /** Until this is used up, the table is taken to have rejected rows. */
  private long charsBeforeReview;

  private boolean mayHaveNotes = true;

  /** The key is kept as text, which any wider type reads. */
  record Delete(long micros, List<String> key) {
    static Delete of(Column[] key, int row, long micros) {
      List<String> cells = new ArrayList<>(key.length);
      for (Column column : key) {
        Heap text = new Heap();
        format(column).print(column.word(row), column.heap(), text);
        cells.add(new String(text.bytes(), 0, text.size(), StandardCharsets.UTF_8));
      }
      return new Delete(micros, cells);
    }
  }

  /** When each key was last deleted, as far as the notes say. */
  static final class History {
    private final List<Type> types;
    private final Keys keys = new Keys();
    private final LongArrayList times = new LongArrayList();
    private long forgottenAt = Long.MIN_VALUE;

    /** One that knows of no delete. */
    History(SourceTable table) {
      Layout layout = table.layout();
      types = Arrays.stream(layout.positions(layout.key())).mapToObj(layout.types()::get).toList();
    }

    boolean isDeletedSince(Column[] key, int row, long micros) {
      int number = times.isEmpty() ? Keys.NONE : keys.find(key, row);
      return number != Keys.NONE && times.getLong(number) > micros;
    }

    boolean isCompleteSince(long micros) {
      return micros > forgottenAt;
    }

    private void add(Delete delete) {
      Column[] key = Batch.of(types).columns();
      for (int i = 0; i < key.length; i++) {
        key[i].append(format(key[i]).parse(delete.key().get(i), key[i].heap()));
      }
      int number = keys.add(key, 0);
      if (number == times.size()) {
        times.add(Long.MIN_VALUE);
      }
      times.set(number, Math.max(times.getLong(number), delete.micros()));
    }
  }

  DeleteNotes(SourceContext context, String localId, LongSupplier clock) {
    this.context = context;
    this.localId = localId;
    this.clock = clock;
  }

  static Fault forgotten() {
    return new Fault(
        null,
        SqlState.PROGRAM_LIMIT_EXCEEDED
            .error("too many deletes have followed this row to tell whether one was its own")
            .hint("Send it again if it still exists at the source, and delete this rejected row.")
            .problem());
  }

  History read(SourceTable table) {
    Map<String, String> notes = context.notes();
    History history = new History(table);
    for (String text : batches(notes).values()) {
      Arrays.stream(Json.read(text, Delete[].class)).forEach(history::add);
    }
    String forgottenAt = notes.get(localId + FORGOTTEN_AT);
    if (forgottenAt != null) {
      history.forgottenAt = Long.parseLong(forgottenAt);
    }
    return history;
  }

  /** Notes a load's deletes, if it or an earlier one has left rejected rows. */
  void write(SourceTransaction transaction, long table, List<Delete> deletes, boolean hasRejected) {
    if (deletes.isEmpty()) {
      return;
    }
    if (charsBeforeReview <= 0 && review(transaction, table)) {
      charsBeforeReview = CHARS_BETWEEN_REVIEWS;
    }
    if (hasRejected || charsBeforeReview > 0) {
      String text = Json.write(deletes);
      transaction.note(localId + BATCH + clock.getAsLong(), text);
      charsBeforeReview -= text.length();
      mayHaveNotes = true;
    }
  }

  /** Removes the notes, since the table has no rejected rows. */
  void clear(SourceTransaction transaction) {
    batches(context.notes()).keySet().forEach(at -> transaction.note(localId + BATCH + at, null));
    charsBeforeReview = 0;
  }

  /**
   * Removes the notes that no rejected row needs or that are too many. True if it has such rows.
   */
  private boolean review(SourceTransaction transaction, long table) {
    LongSummaryStatistics arrivals = new LongSummaryStatistics();
    context.rejections(table, stored -> arrivals.accept(Context.of(stored.rejection()).micros()));
    if (mayHaveNotes) {
      long chars = 0;
      for (Map.Entry<Long, String> note : batches(context.notes()).descendingMap().entrySet()) {
        boolean isNeeded = note.getKey() > arrivals.getMin();
        boolean wasFull = chars > MOST_CHARS;
        chars += note.getValue().length();
        if (isNeeded && !wasFull && chars > MOST_CHARS) {
          transaction.note(localId + FORGOTTEN_AT, note.getKey().toString());
        }
        if (!isNeeded || chars > MOST_CHARS) {
          transaction.note(localId + BATCH + note.getKey(), null);
        }
      }
    }
    mayHaveNotes = arrivals.getCount() > 0;
    return mayHaveNotes;
  }

  private NavigableMap<Long, String> batches(Map<String, String> notes) {
    String prefix = localId + BATCH;
    NavigableMap<Long, String> batches = new TreeMap<>();
    notes.forEach(
        (name, text) -> {
          if (name.startsWith(prefix)) {
            batches.put(Long.valueOf(name.substring(prefix.length())), text);
          }
        });
    return batches;
  }

  private static TextFormat format(Column column) {
    return TextFormat.of(column.type(), ZoneOffset.UTC);
  }
}
