package io.serai.warehouse.copy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.thread.Threads;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads COPY's text and CSV formats. The session's thread cuts the data into blocks of lines, and
 * helpers parse those while it stores earlier ones. Rows and errors keep the order of the lines.
 */
final class DelimitedReader implements RowReader {
  /** More could not be kept busy by the one thread that cuts and stores. */
  private static final int HELPERS = Math.min(3, Runtime.getRuntime().availableProcessors() - 1);

  private static final int BLOCKS_AHEAD = 2 * (HELPERS + 1);

  private final CopyInput in;
  private final Destination destination;
  private final Consumer<Problem> warnings;
  private final Lines lines;
  private final Deque<Parsing> coming = new ArrayDeque<>();
  private @Nullable ExecutorService helpers;
  private @Nullable LineBlock lent;
  private boolean hasEnded;

  /** Whichever thread runs the task first does its work. */
  private record Parsing(LineBlock block, FutureTask<?> task) {}

  DelimitedReader(CopyInput in, Destination destination, Consumer<Problem> warnings) {
    this.in = in;
    this.destination = destination;
    this.warnings = warnings;
    this.lines = new Lines(in, destination.options());
  }

  @Override
  public @Nullable ReadRows next() {
    if (lent != null && !lent.isParsed()) {
      lent.parse();
      return lent.rows;
    }
    while (!hasEnded
        && coming.size() < BLOCKS_AHEAD
        && (coming.isEmpty() || !coming.getLast().block.isOversized())) {
      start(lent == null || lent.isOversized() ? new LineBlock(destination) : lent);
      lent = null;
    }
    if (coming.isEmpty()) {
      return null;
    }
    lent = finishFirst();
    return lent.rows;
  }

  @Override
  public long line() {
    return lines.number();
  }

  @Override
  public void close() {
    if (helpers != null) {
      helpers.shutdownNow();
    }
  }

  private void start(LineBlock block) {
    fill(block);
    FutureTask<?> task = new FutureTask<>(block::parse, null);
    coming.add(new Parsing(block, task));
    if (helpers == null && !hasEnded && HELPERS > 0) {
      helpers = Executors.newFixedThreadPool(HELPERS, Threads.named("copy"));
    }
    if (helpers != null) {
      helpers.execute(task);
    }
  }

  private void fill(LineBlock block) {
    block.clear();
    if (lines.number() == 0 && destination.options().hasHeader && nextLine(block)) {
      new LineParser(destination)
          .checkHeader(in.bytes, in.start, in.start + lines.length(), lines.number(), warnings);
    }
    while (!hasEnded && !block.isFull() && nextLine(block)) {
      block.add(in.bytes, in.start, in.start + lines.length(), lines.number());
    }
  }

  private boolean nextLine(LineBlock block) {
    hasEnded = true;
    try {
      hasEnded = !lines.next();
    } catch (SeraiException failure) {
      block.endWith(failure.within(destination.context(lines.number())));
    } catch (IOException e) {
      block.endWith(destination.unreadable(e).within(destination.context(lines.number())));
    }
    return !hasEnded;
  }

  /** Rather than wait for a helper, it parses the blocks that none has begun. */
  private LineBlock finishFirst() {
    FutureTask<?> first = coming.getFirst().task;
    for (Parsing parsing : coming) {
      if (!first.isDone()) {
        parsing.task.run();
      }
    }
    try {
      Uninterruptibles.getUninterruptibly(first);
    } catch (ExecutionException failed) {
      throw SeraiException.from(failed);
    }
    return coming.remove().block;
  }
}
