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
 * half its size. Either way, the copying is paid for by the edits that led to it. But updates at
 * random keys bring all chunks that far at once, so a commit does only its share of what is due.
 */
final class Compaction {
  private final Shape shape;
  private final ChunkLimits limits;
  private final ChunkKeeper keeper;
  private boolean isUnfinished;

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

  /** Whether {@link #run} has left work for a later commit. */
  boolean isUnfinished() {
    return isUnfinished;
  }

  /**
   * The chunks to keep in place of the given sealed ones.
   *
   * @param edits how many rows the commit has added or removed
   */
  List<Chunk> run(List<Chunk> sealed, long edits) {
    long allowedRows = limits.fewRows() + 2 * edits;
    List<Chunk> chunks = sealed.stream().filter(chunk -> chunk.liveRows() > 0).toList();
    List<Chunk> kept = new ArrayList<>();
    for (Run run : plan(chunks)) {
      List<Chunk> sources = chunks.subList(run.from, run.to);
      boolean isDue = sources.size() > 1 || isMostlyDead(sources.get(0));
      if (isDue && allowedRows > 0) {
        kept.add(rewrite(sources, run.rows));
        allowedRows -= run.rows;
      } else {
        kept.addAll(sources);
        isUnfinished |= isDue;
      }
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
    keeper.compacted(target);
    return target;
  }
}
