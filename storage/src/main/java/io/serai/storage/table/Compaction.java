package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rewrites the chunks that are mostly removed rows, and joins small neighbours. Rows keep their
 * ids, so neither the index nor the difference between two versions notices. Dropped columns are
 * left out.
 *
 * <p>A chunk is rewritten once half of it is gone, or when it is joined to a later one of at least
 * half its size. Either way, the copying is paid for by the edits that led to it.
 */
final class Compaction {
  private final Shape shape;
  private final ChunkLimits limits;
  private final ChunkKeeper keeper;

  /** The chunks {@code from} (inclusive) to {@code to} (exclusive), which are to become one. */
  private record Run(int from, int to, int rows, long bytes) {
    Run join(Run later) {
      return new Run(from, later.to, rows + later.rows, bytes + later.bytes);
    }
  }

  Compaction(Shape shape, ChunkLimits limits, ChunkKeeper keeper) {
    this.shape = shape;
    this.limits = limits;
    this.keeper = keeper;
  }

  static boolean isMostlyDead(Chunk chunk) {
    return 2 * chunk.liveRows() < chunk.size();
  }

  /** The chunks to keep in place of the given sealed ones. */
  List<Chunk> run(List<Chunk> sealed) {
    List<Chunk> chunks = sealed.stream().filter(chunk -> chunk.liveRows() > 0).toList();
    List<Chunk> kept = new ArrayList<>();
    for (Run run : plan(chunks)) {
      Chunk first = chunks.get(run.from);
      boolean untouched = run.to - run.from == 1 && !isMostlyDead(first);
      kept.add(untouched ? first : rewrite(chunks.subList(run.from, run.to), run.rows));
    }
    return kept;
  }

  private List<Run> plan(List<Chunk> chunks) {
    List<Run> runs = new ArrayList<>();
    for (int i = 0; i < chunks.size(); i++) {
      Run run = new Run(i, i + 1, chunks.get(i).liveRows(), bytesInShape(chunks.get(i)));
      while (!runs.isEmpty() && shouldJoin(runs.get(runs.size() - 1), run)) {
        run = runs.remove(runs.size() - 1).join(run);
      }
      runs.add(run);
    }
    return runs;
  }

  /** The long values of a chunk, with the fills that joining it may have to store. */
  private long bytesInShape(Chunk chunk) {
    long bytes = chunk.longValueBytes();
    for (Field field : shape.fields()) {
      bytes += chunk.has(field) ? 0 : (long) field.fill().longValueBytes() * chunk.liveRows();
    }
    return bytes;
  }

  /** Joined chunks stay half empty, so that the removal of a few rows cannot join them again. */
  private boolean shouldJoin(Run earlier, Run later) {
    return earlier.rows <= 2 * later.rows + limits.fewRows()
        && earlier.rows + later.rows <= limits.rows() / 2
        && earlier.bytes + later.bytes <= limits.bytes();
  }

  private Chunk rewrite(List<Chunk> sources, int rows) {
    long[] ids = new long[rows];
    int filled = 0;
    for (Chunk source : sources) {
      for (int offset = 0; offset < source.size(); offset++) {
        if (source.isLive(offset, Chunk.LATEST)) {
          ids[filled++] = source.id(offset);
        }
      }
    }
    Field[] fields =
        Arrays.stream(shape.fields())
            .filter(field -> sources.stream().anyMatch(source -> source.has(field)))
            .toArray(Field[]::new);
    Chunk target = Chunk.forIds(keeper.nextSerial(), shape, fields, ids, limits.memory());
    int[] inOrder = IntStream.range(0, Math.min(rows, Batch.TARGET_ROWS)).toArray();
    RowSender sender =
        new RowSender(
            shape, fields, rows, batch -> target.append(batch.columns(), inOrder, 0, batch.size()));
    for (Chunk source : sources) {
      sender.addLive(source, 0, source.size(), Chunk.LATEST);
    }
    sender.flush();
    target.seal();
    keeper.sealed(target);
    return target;
  }
}
