package io.serai.storage;

import io.serai.storage.encoding.Checksum;
import io.serai.storage.encoding.Input;
import io.serai.storage.encoding.LayoutFormat;
import io.serai.storage.encoding.Output;
import io.serai.storage.folder.Disk;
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
 */
record Manifest(
    long timestamp,
    LogPosition position,
    long nextSerial,
    Map<String, String> facts,
    Map<Long, TableImage> tables) {

  /** Before the first checkpoint, the log holds everything. */
  private static final Manifest EMPTY = new Manifest(0, LogPosition.START, 1, Map.of(), Map.of());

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
    return new Manifest(timestamp, position, nextSerial, facts, tables);
  }

  void write(Path file) throws IOException {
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
    out.setInt(checksum, Checksum.of(out.from(Integer.BYTES)));
    Disk.replace(file, out.from(0));
  }

  LongSet chunkSerials() {
    LongSet serials = new LongOpenHashSet();
    for (TableImage table : tables.values()) {
      table.chunks().forEach(chunk -> serials.add(chunk.serial()));
    }
    return serials;
  }

  private static void writeTable(Output out, TableImage table) {
    LayoutFormat.write(out, table.layout());
    out.putLong(table.nextId());
    out.putInt(table.chunks().size());
    for (TableImage.Part chunk : table.chunks()) {
      out.putLong(chunk.serial());
      out.putInt(chunk.rows());
      out.putBytes(chunk.removed().toByteArray());
    }
  }

  private static TableImage readTable(Input in) {
    return new TableImage(
        LayoutFormat.read(in),
        in.getLong(),
        in.getList(
            () -> new TableImage.Part(in.getLong(), in.getInt(), BitSet.valueOf(in.getBytes()))));
  }
}
