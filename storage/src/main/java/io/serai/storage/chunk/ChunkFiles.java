package io.serai.storage.chunk;

import com.google.common.collect.MapMaker;
import io.serai.core.memory.Allowance;
import io.serai.core.memory.Scratch;
import io.serai.storage.encoding.Output;
import io.serai.storage.folder.NumberedFiles;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;

/** Saves chunks to files named by their serial numbers, and loads them. One thread saves. */
public final class ChunkFiles {
  private final NumberedFiles files;
  private final ChunkEncoder encoder = new ChunkEncoder();

  /** By serial number, the files that are mapped. */
  private final Map<Long, ByteBuffer> mappings = new MapMaker().weakValues().makeMap();

  public ChunkFiles(NumberedFiles files) {
    this.files = files;
  }

  /**
   * Makes sure that a chunk's file holds at least its first rows. A longer file replaces a shorter
   * one, and serves any checkpoint that named that. A sealed chunk is read from its file from now.
   */
  public void save(Chunk chunk, int rows) throws IOException {
    if (!(chunk.body().columns() instanceof MemoryColumns values)) {
      return;
    }
    boolean sealed = chunk.isSealed();
    int wanted = sealed ? chunk.size() : rows;
    Path path = files.file(chunk.serial());
    if (values.savedRows() < wanted) {
      files.work().put(path, encoder.encode(chunk, values, wanted));
      values.saved(wanted);
    }
    // A chunk that was saved before it was sealed may have become obsolete since, and lost its
    // file.
    if (sealed && Files.exists(path)) {
      chunk.body().readFrom(open(chunk.serial()));
    }
  }

  /**
   * Takes all other columns out of a chunk's file, if it has one. The chunk itself still reads
   * them; {@link Chunk#scrubbed} does not.
   */
  public void scrub(Chunk chunk, IntSet keptSlots) throws IOException {
    Path path = files.file(chunk.serial());
    ChunkBody body = chunk.body().latest();
    if (body.columns() instanceof ChunkFile file
        && file.holdsMoreThan(keptSlots)
        && Files.exists(path)) {
      Output out = new Output();
      file.copy(out, keptSlots);
      files.work().put(path, out.from(0));
      body.scrubbedTo(open(chunk.serial()));
    }
  }

  /** Deletes files. One that is mapped is scratch space from now on, since it keeps its disk. */
  public void deleteIf(LongPredicate obsolete) throws IOException {
    files.deleteIf(obsolete);
    for (long serial : mappings.keySet().stream().filter(obsolete::test).toList()) {
      ByteBuffer mapping = mappings.remove(serial);
      if (mapping != null) {
        Scratch.adopt(mapping);
      }
    }
  }

  private ChunkFile open(long serial) throws IOException {
    try {
      ChunkFile file = ChunkFile.open(files.file(serial), serial);
      mappings.put(serial, file.mapping());
      return file;
    } finally {
      // A successor may have deleted the file, or given its number to other rows.
      files.work().check();
    }
  }

  /** Starts to load a checkpoint's chunks. */
  public Loader loader() {
    return new Loader();
  }

  /** Maps each file once, however many tables name it. */
  public final class Loader {
    private final Map<Long, ChunkBody> bodies = new HashMap<>();

    /** A sealed chunk of the first rows of a file, of which some have been removed. */
    public Chunk load(long serial, int rows, BitSet removed, Allowance memory) throws IOException {
      ChunkBody body = body(serial, rows);
      Chunk chunk = Chunk.stored(body, (ChunkFile) body.columns(), rows, memory);
      removed.stream().forEach(offset -> chunk.remove(offset, 1, memory));
      return chunk;
    }

    /** The same for a frozen table, whose ids count up from {@code firstId}. */
    public Chunk loadFrozen(long serial, int rows, BitSet removed, long firstId)
        throws IOException {
      return Chunk.frozen(body(serial, rows), firstId, rows, removed.cardinality(), () -> removed);
    }

    public LongSet serials() {
      return new LongOpenHashSet(bodies.keySet());
    }

    private ChunkBody body(long serial, int rows) throws IOException {
      Path path = files.file(serial);
      ChunkBody body = bodies.get(serial);
      if (body == null) {
        body = new ChunkBody(serial, open(serial));
        bodies.put(serial, body);
      }
      if (((ChunkFile) body.columns()).rows() < rows) {
        throw ChunkFile.notAsNamed(path);
      }
      return body;
    }
  }
}
