package io.serai.modeling.search;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import it.unimi.dsi.fastutil.objects.Object2LongMap;
import it.unimi.dsi.fastutil.objects.Object2LongMaps;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes weighted values to Lucene. A document is one value of one column, with the number of rows
 * that have gained it or, if negative, lost it. So a change needs no lookup, and a count is the sum
 * of the weights of the documents that match.
 */
final class ValueWriter implements Closeable {
  static final String WORDS = "words";
  static final String SLOT = "slot";
  static final String WEIGHT = "weight";

  /** Up to these sizes, equal values become one document, and those that cancel become none. */
  private static final int PENDING_VALUES = 1 << 16;

  private static final int PENDING_CHARACTERS = 8 << 20;

  /** A larger buffer means fewer merges. It takes at most a thirty-second of the heap. */
  private static final int BUFFER_MEGABYTES =
      (int) Math.min(64, Runtime.getRuntime().maxMemory() >> 25);

  private final Directory directory;
  private final IndexWriter writer;
  private final Runnable checkIn;
  private final WordStream words = new WordStream();
  private final NumericDocValuesField slot = new NumericDocValuesField(SLOT, 0);
  private final NumericDocValuesField weight = new NumericDocValuesField(WEIGHT, 0);
  private final List<Field> document =
      List.of(new Field(WORDS, words, positionsOnly()), slot, weight);
  private final Object2LongOpenHashMap<String> pending = new Object2LongOpenHashMap<>();
  private long pendingCharacters;
  private long retractions;

  /** Nothing is ever committed, since the files do not outlive the process. */
  ValueWriter(Path folder, Runnable checkIn) throws IOException {
    this.checkIn = checkIn;
    this.directory = FSDirectory.open(folder, NoLockFactory.INSTANCE);
    this.writer =
        new IndexWriter(
            directory,
            new IndexWriterConfig(null)
                .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
                .setCommitOnClose(false)
                .setRAMBufferSizeMB(BUFFER_MEGABYTES)
                .setUseCompoundFile(false)
                .setMergeScheduler(new SerialMergeScheduler()));
  }

  /**
   * Files some values of one column under a slot.
   *
   * @return how many of the documents take something back
   */
  long write(long toSlot, Type type, Consumer<BatchSink> values) {
    Prose prose = new Prose(type);
    slot.setLongValue(toSlot);
    retractions = 0;
    values.accept(rows -> add(prose, rows));
    flush();
    return retractions;
  }

  void delete(long[] slots) throws IOException {
    writer.deleteDocuments(NumericDocValuesField.newSlowSetQuery(SLOT, slots));
  }

  /** A reader of all that has been written, which shares what it can with an earlier one. */
  DirectoryReader read(@Nullable DirectoryReader earlier) throws IOException {
    if (earlier == null) {
      return DirectoryReader.open(writer);
    }
    DirectoryReader later = DirectoryReader.openIfChanged(earlier, writer);
    if (later != null) {
      return later;
    }
    earlier.incRef();
    return earlier;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(writer, directory);
  }

  private void add(Prose prose, Batch rows) {
    checkIn.run();
    Column column = rows.column(0);
    for (int row = 0; row < rows.size(); row++) {
      if (!column.isNull(row)) {
        String text = prose.of(column, row);
        if (pending.addTo(text, rows.weight(row)) == 0) {
          pendingCharacters += text.length();
        }
      }
    }
    if (pending.size() >= PENDING_VALUES || pendingCharacters >= PENDING_CHARACTERS) {
      flush();
    }
  }

  private void flush() {
    try {
      for (Object2LongMap.Entry<String> value : Object2LongMaps.fastIterable(pending)) {
        if (value.getLongValue() != 0) {
          words.start(value.getKey());
          weight.setLongValue(value.getLongValue());
          writer.addDocument(document);
          retractions += value.getLongValue() < 0 ? 1 : 0;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    pending.clear();
    pending.trim(pendingCharacters < PENDING_VALUES ? 0 : PENDING_VALUES);
    pendingCharacters = 0;
  }

  private static FieldType positionsOnly() {
    FieldType type = new FieldType(TextField.TYPE_NOT_STORED);
    type.setOmitNorms(true);
    return type;
  }
}
