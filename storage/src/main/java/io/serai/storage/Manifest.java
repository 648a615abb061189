package io.serai.storage;

import io.serai.storage.chunk.Shape;
import io.serai.storage.encoding.Checksum;
import io.serai.storage.encoding.Input;
import io.serai.storage.encoding.LayoutFormat;
import io.serai.storage.encoding.Output;
import io.serai.storage.folder.Disk;
import io.serai.storage.folder.WorkDirectory;
import io.serai.storage.log.LogPosition;
import io.serai.storage.table.TableImage;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;

/**
 * The checkpoint file: which chunks make up each table at a position of the log.
 *
 * @param nextSerial above that of every chunk named here
 * @param tables by rising id
 * @param isScrubDue whether files may still hold the values of a frozen table that is gone
 */
record Manifest(
    long timestamp,
    LogPosition position,
    long nextSerial,
    Map<String, String> facts,
    Map<Long, TableImage> tables,
    boolean isScrubDue) {

  /** Before the first checkpoint, the log holds everything. */
  private static final Manifest EMPTY =
      new Manifest(0, LogPosition.START, 1, Map.of(), Map.of(), false);

  static Manifest read(Path file) throws IOException {
    if (!Files.exists(file)) {
      return EMPTY;
    }
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.remaining() <= Integer.BYTES || bytes.getInt() != Checksum.of(bytes)) {
      throw Disk.damaged(file, "fails its checksum");
    }
    Input in = new Input(bytes);
    long timestamp = in.getLong();
    LogPosition position = new LogPosition(in.getLong(), in.getLong(), in.getLong(), in.getLong());
    long nextSerial = in.getLong();
    Map<String, String> facts = new TreeMap<>();
    for (int left = in.getInt(); left > 0; left--) {
      facts.put(in.getString(), in.getString());
    }
    Map<Long, TableImage> tables = new TreeMap<>();
    for (int left = in.getInt(); left > 0; left--) {
      tables.put(in.getLong(), readTable(in));
    }
    // Before format 3 the file ends here, and no table has been reshaped.
    boolean isScrubDue = false;
    if (in.hasMore()) {
      isScrubDue = in.getByte() != 0;
      tables.replaceAll((id, table) -> readHistory(in, table));
    }
    return new Manifest(timestamp, position, nextSerial, facts, tables, isScrubDue);
  }

  void write(Path file, WorkDirectory work) throws IOException {
    Output out = new Output();
    int checksum = out.reserve(Integer.BYTES);
    out.putLong(timestamp);
    out.putLong(position.segment());
    out.putLong(position.offset());
    out.putLong(position.commits());
    out.putLong(position.epoch());
    out.putLong(nextSerial);
    out.putInt(facts.size());
    facts.forEach(
        (name, value) -> {
          out.putString(name);
          out.putString(value);
        });
    out.putInt(tables.size());
    tables.forEach(
        (id, table) -> {
          out.putLong(id);
          writeTable(out, table);
        });
    out.putByte(isScrubDue ? 1 : 0);
    tables.values().forEach(table -> writeHistory(out, table));
    out.setInt(checksum, Checksum.of(out.from(Integer.BYTES)));
    work.replace(file, out.from(0));
  }

  LongSet chunkSerials() {
    LongSet serials = new LongOpenHashSet();
    for (TableImage table : tables.values()) {
      table.chunks().forEach(chunk -> serials.add(chunk.serial()));
    }
    return serials;
  }

  static void writeTable(Output out, TableImage table) {
    LayoutFormat.write(out, table.shape().layout());
    out.putLong(table.nextId());
    out.putInt(table.chunks().size());
    for (TableImage.Part chunk : table.chunks()) {
      out.putLong(chunk.serial());
      out.putInt(chunk.rows());
      out.putBytes(chunk.removed().toByteArray());
    }
  }

  static TableImage readTable(Input in) {
    return new TableImage(
        Shape.of(LayoutFormat.read(in)),
        in.getLong(),
        in.getList(
            () -> new TableImage.Part(in.getLong(), in.getInt(), BitSet.valueOf(in.getBytes()))),
        0,
        TableImage.EDITABLE);
  }

  /** What reshaping and freezing have made of a table. */
  private static void writeHistory(Output out, TableImage table) {
    ShapeFormat.write(out, table.shape());
    out.putLong(table.firstIndexedId());
    out.putLong(table.frozenRows());
  }

  private static TableImage readHistory(Input in, TableImage table) {
    Shape shape = ShapeFormat.read(in, table.shape().layout());
    return new TableImage(shape, table.nextId(), table.chunks(), in.getLong(), in.getLong());
  }
}
