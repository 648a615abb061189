package io.serai.storage.chunk;

import static java.nio.file.StandardOpenOption.READ;

import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.storage.encoding.Cells;
import io.serai.storage.encoding.Checksum;
import io.serai.storage.encoding.ColumnWriter;
import io.serai.storage.encoding.Dictionary;
import io.serai.storage.encoding.Input;
import io.serai.storage.encoding.Output;
import io.serai.storage.encoding.PackedCells;
import io.serai.storage.encoding.PackedLongs;
import io.serai.storage.folder.Disk;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's file, mapped into memory: a section for each column, then one that describes the chunk.
 * A column's checksum is verified when it is first read, so a start reads little but the keys.
 */
final class ChunkFile implements ChunkColumns {
  /** The checksum and length that follow each section. */
  private static final int TRAILER_BYTES = 2 * Integer.BYTES;

  private final Path path;
  private final ByteBuffer bytes;
  private final long serial;
  private final int rows;
  private final long firstId;
  private final long longValueBytes;
  private final @Nullable PackedLongs ids;
  private final Slots slots;
  private final int[] sectionEnds;

  /** The start of the last section, which says nothing of single columns. */
  private final ByteBuffer heading;

  /** For each column, its least and greatest value as they are stored. */
  private final ByteBuffer[] storedExtremes;

  private final AtomicReferenceArray<@Nullable Extremes> extremes;
  private final AtomicReferenceArray<@Nullable Cells> cells;

  private ChunkFile(Path path, ByteBuffer bytes) {
    this.path = path;
    this.bytes = bytes;
    Input in = section(bytes.limit());
    serial = in.getLong();
    rows = in.getInt();
    firstId = in.getLong();
    longValueBytes = in.getLong();
    ids = in.getByte() == 0 ? null : new PackedLongs(in, rows);
    heading = in.readSince(0);
    int width = in.getInt();
    sectionEnds = new int[width];
    storedExtremes = new ByteBuffer[width];
    extremes = new AtomicReferenceArray<>(width);
    cells = new AtomicReferenceArray<>(width);
    for (int i = 0; i < width; i++) {
      sectionEnds[i] = in.getInt();
      int start = in.position();
      PackedCells.skip(in, in.getByte());
      storedExtremes[i] = in.readSince(start);
    }
    // Before format 3, a column's slot was its position.
    slots = new Slots(IntStream.range(0, width).map(i -> in.hasMore() ? in.getInt() : i).toArray());
  }

  /** Maps a file. The mapping outlives the file's name, for as long as any snapshot reaches it. */
  static ChunkFile open(Path path, long serial) throws IOException {
    if (!Files.exists(path)) {
      throw Disk.damaged(path, "is missing");
    }
    try (FileChannel channel = Disk.open(path, READ)) {
      ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      ChunkFile file = new ChunkFile(path, bytes.order(ByteOrder.LITTLE_ENDIAN));
      if (file.serial != serial) {
        throw notAsNamed(path);
      }
      return file;
    }
  }

  ByteBuffer mapping() {
    return bytes;
  }

  static ChunkFile inScratch(ByteBuffer bytes) {
    return new ChunkFile(Path.of("scratch space"), bytes);
  }

  static SeraiException notAsNamed(Path path) {
    return Disk.damaged(path, "is not the file that the checkpoint names");
  }

  /** Encodes the first rows of a chunk, removed or not. */
  static void write(Output out, long serial, MemoryColumns values, int rows, ColumnWriter writer) {
    Field[] fields = values.fields();
    Output columnIndex = new Output();
    long longValueBytes = 0;
    for (int i = 0; i < fields.length; i++) {
      Type type = fields[i].type();
      Column column = PackedCells.readAll(values.cells(i, type), type, rows);
      Dictionary dictionary = Dictionary.of(column);
      int start = out.size();
      if (dictionary == null) {
        writer.write(out, column, rows, !values.isLookedUp(fields[i]));
      } else {
        writer.write(out, column, dictionary);
      }
      endSection(out, start);
      columnIndex.putInt(out.size());
      writeExtremes(columnIndex, dictionary == null ? column : dictionary.values(), writer);
      longValueBytes += Chunk.longValueBytes(column);
    }
    int start = out.size();
    out.putLong(serial);
    out.putInt(rows);
    out.putLong(values.firstId());
    out.putLong(longValueBytes);
    long[] ids = values.ids();
    out.putByte(ids == null ? 0 : 1);
    if (ids != null) {
      PackedLongs.write(out, ids, rows);
    }
    endFile(out, start, columnIndex, Arrays.stream(fields).mapToInt(Field::slot).toArray());
  }

  boolean holdsMoreThan(IntSet keptSlots) {
    return positionsOf(keptSlots).length < slots.count();
  }

  /** Writes a file with only some of the columns. They are copied as they are, with any damage. */
  void copy(Output out, IntSet keptSlots) {
    int[] kept = positionsOf(keptSlots);
    Output columnIndex = new Output();
    for (int i : kept) {
      int start = i == 0 ? 0 : sectionEnds[i - 1];
      out.put(bytes.slice(start, sectionEnds[i] - start));
      columnIndex.putInt(out.size());
      columnIndex.put(storedExtremes[i]);
    }
    int start = out.size();
    out.put(heading);
    endFile(out, start, columnIndex, Arrays.stream(kept).map(slots::at).toArray());
  }

  int rows() {
    return rows;
  }

  long firstId() {
    return firstId;
  }

  /** Null if the ids have no gaps. */
  long @Nullable [] readIds() {
    if (ids == null) {
      return null;
    }
    long[] read = new long[rows];
    Arrays.setAll(read, ids::get);
    return read;
  }

  @Override
  public Slots slots() {
    return slots;
  }

  @Override
  public Cells cells(int position, Type type) {
    Cells known = cells.get(position);
    if (known == null) {
      known = new PackedCells(section(sectionEnds[position]), type, rows);
      cells.set(position, known);
    }
    return known;
  }

  @Override
  public @Nullable Extremes extremes(int position, Type type) {
    Extremes known = extremes.get(position);
    if (known == null && storedExtremes[position].get(0) > 0) {
      Input in = new Input(storedExtremes[position]);
      Column pair = PackedCells.read(in, type, in.getByte());
      known = new Extremes(Value.of(pair, 0), Value.of(pair, 1));
      extremes.set(position, known);
    }
    return known;
  }

  @Override
  public long longValueBytes() {
    return longValueBytes;
  }

  long size() {
    return bytes.limit();
  }

  private int[] positionsOf(IntSet keptSlots) {
    return IntStream.range(0, slots.count()).filter(i -> keptSlots.contains(slots.at(i))).toArray();
  }

  /** The verified section that ends at the given offset. */
  private Input section(int end) {
    int trailer = end - TRAILER_BYTES;
    int length = trailer < 0 ? 0 : bytes.getInt(trailer + Integer.BYTES);
    if (length > 0 && length <= trailer) {
      ByteBuffer section = bytes.slice(trailer - length, length);
      if (Checksum.of(section) == bytes.getInt(trailer)) {
        return new Input(section);
      }
    }
    throw Disk.damaged(path, "fails its checksum before byte " + end);
  }

  private static void endFile(Output out, int headingStart, Output columnIndex, int[] slots) {
    out.putInt(slots.length);
    out.put(columnIndex);
    Arrays.stream(slots).forEach(out::putInt);
    endSection(out, headingStart);
  }

  private static void endSection(Output out, int start) {
    int length = out.size() - start;
    out.putInt(Checksum.of(out.from(start)));
    out.putInt(length);
  }

  private static void writeExtremes(Output out, Column values, ColumnWriter writer) {
    Column pair = new Column(values.type());
    Extremes extremes = Extremes.of(values);
    if (extremes != null && extremes.isShort()) {
      extremes.appendTo(pair);
    }
    out.putByte(pair.size());
    writer.write(out, pair, pair.size(), false);
  }
}
