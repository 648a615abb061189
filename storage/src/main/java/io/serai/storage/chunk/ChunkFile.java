package io.serai.storage.chunk;

import static java.nio.file.StandardOpenOption.READ;

import io.serai.core.column.Column;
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
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's file, mapped into memory: a section for each column, then one that describes the chunk.
 * A column's checksum is verified when it is first read, so a start reads little but the keys.
 */
final class ChunkFile implements ChunkColumns {
  /** The checksum and length that follow each section. */
  private static final int TRAILER_BYTES = 2 * Integer.BYTES;

  private static final int MAX_EXTREMES_BYTES = 256;

  private final Path path;
  private final ByteBuffer bytes;
  private final Shape shape;
  private final long serial;
  private final int rows;
  private final long firstId;
  private final long longValueBytes;
  private final int[] sectionEnds;
  private final @Nullable Extremes[] extremes;
  private final @Nullable PackedLongs ids;
  private final AtomicReferenceArray<@Nullable Cells> cells;

  private ChunkFile(Path path, ByteBuffer bytes, Shape shape) {
    this.path = path;
    this.bytes = bytes;
    this.shape = shape;
    Input in = section(bytes.limit());
    serial = in.getLong();
    rows = in.getInt();
    firstId = in.getLong();
    longValueBytes = in.getLong();
    ids = in.getByte() == 0 ? null : new PackedLongs(in, rows);
    int width = in.getInt();
    if (width != shape.types().size()) {
      throw Disk.damaged(path, "belongs to another table");
    }
    sectionEnds = new int[width];
    extremes = new Extremes[width];
    cells = new AtomicReferenceArray<>(width);
    for (int i = 0; i < width; i++) {
      sectionEnds[i] = in.getInt();
      Column pair = PackedCells.read(in, shape.types().get(i), in.getByte());
      extremes[i] = pair.size() == 0 ? null : new Extremes(Value.of(pair, 0), Value.of(pair, 1));
    }
  }

  /** Maps a file. The mapping outlives the file's name, for as long as any snapshot reaches it. */
  static ChunkFile open(Path path, Shape shape, long serial, int leastRows) throws IOException {
    if (!Files.exists(path)) {
      throw Disk.damaged(path, "is missing");
    }
    try (FileChannel channel = Disk.open(path, READ)) {
      ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      ChunkFile file = new ChunkFile(path, bytes.order(ByteOrder.LITTLE_ENDIAN), shape);
      if (file.serial != serial || file.rows < leastRows) {
        throw Disk.damaged(path, "is not the file that the checkpoint names");
      }
      return file;
    }
  }

  /** Encodes the first rows of a chunk, removed or not. */
  static void write(Output out, Chunk chunk, int rows, ColumnWriter writer) {
    Shape shape = chunk.shape();
    Output columnIndex = new Output();
    long longValueBytes = 0;
    for (int i = 0; i < shape.types().size(); i++) {
      Column column = PackedCells.readAll(chunk.cells(i), shape.types().get(i), rows);
      Dictionary dictionary = Dictionary.of(column);
      int start = out.size();
      if (dictionary == null) {
        writer.write(out, column, rows, !isLookedUp(shape, i));
      } else {
        writer.write(out, column, dictionary);
      }
      endSection(out, start);
      columnIndex.putInt(out.size());
      writeExtremes(columnIndex, dictionary == null ? column : dictionary.values(), writer);
      longValueBytes += Chunk.longValueBytes(column);
    }
    int start = out.size();
    out.putLong(chunk.serial());
    out.putInt(rows);
    out.putLong(chunk.firstId());
    out.putLong(longValueBytes);
    long[] ids = chunk.ids();
    out.putByte(ids == null ? 0 : 1);
    if (ids != null) {
      PackedLongs.write(out, ids, rows);
    }
    out.putInt(shape.types().size());
    out.put(columnIndex);
    endSection(out, start);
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
  public Cells cells(int column) {
    Cells known = cells.get(column);
    if (known == null) {
      Type type = shape.types().get(column);
      known = new PackedCells(section(sectionEnds[column]), type, rows);
      cells.set(column, known);
    }
    return known;
  }

  @Override
  public @Nullable Extremes extremes(int column) {
    return extremes[column];
  }

  @Override
  public long longValueBytes() {
    return longValueBytes;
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

  private static void endSection(Output out, int start) {
    int length = out.size() - start;
    out.putInt(Checksum.of(out.from(start)));
    out.putInt(length);
  }

  private static void writeExtremes(Output out, Column values, ColumnWriter writer) {
    Column pair = new Column(values.type());
    Extremes extremes = Extremes.of(values);
    if (extremes != null) {
      extremes.appendTo(pair);
    }
    if (pair.heap().size() > MAX_EXTREMES_BYTES) {
      pair.clear();
    }
    out.putByte(pair.size());
    writer.write(out, pair, pair.size(), false);
  }

  /** Every edit reads a key column at one offset, where decompressing a page would dominate. */
  private static boolean isLookedUp(Shape shape, int column) {
    return !shape.isBag() && Arrays.stream(shape.key()).anyMatch(key -> key == column);
  }
}
