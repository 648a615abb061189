package io.serai.routes.load;

import io.serai.core.source.LoadAudit;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.value.Dates;
import io.serai.routes.feed.Attempt;
import io.serai.routes.record.Input;
import io.serai.routes.record.RecordReader;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads files and messages into declared tables: all that lies between a {@link RecordReader} and a
 * transaction. One serves one run of a feed, on its thread.
 */
public final class Loader {
  /** The options of a table that it reads. */
  public static final List<String> OPTIONS = Settings.OPTIONS;

  private final SourceContext context;
  private final Map<String, DeleteNotes> deleteNotes = new HashMap<>();

  /** Times of loading only rise, so that they say which of two versions is the newer. */
  private long lastMicros;

  /** What a table's rows come in. */
  public enum Arrival {
    FILES,
    MESSAGES;

    /** The column that names a row's origin. */
    String column() {
      return this == FILES ? "_file" : "_origin";
    }
  }

  public Loader(SourceContext context) {
    this.context = context;
  }

  /**
   * Checks the values of a declared or altered table's {@link #OPTIONS}, and completes it.
   *
   * @param reader one that may know columns and child tables before any input
   * @return the table and, if it is new, its children
   */
  public static List<SourceTable> declare(
      SourceTable table, Arrival arrival, @Nullable RecordReader reader) {
    return Declarations.complete(table, arrival, reader);
  }

  /** The local ids of the columns that the table's last file had. */
  public static List<Integer> givenColumns(SourceTable table) {
    return Memo.of(table).order();
  }

  /** Whether the table is filled with another, and has no input of its own. */
  public static boolean isChild(SourceTable table) {
    return table.isChild();
  }

  /** Whether the table has no key, and takes the one that its first records name. */
  public static boolean awaitsKey(SourceTable table) {
    return new Target(table, Memo.of(table), null).awaitsKey();
  }

  /**
   * Loads a file, or rejects it whole, in a transaction of its own.
   *
   * @param again whether a file of this name has been given to the table before
   * @throws IOException if it cannot be read now, which is no fault of its content
   */
  public Load file(String localId, Input input, RecordReader reader, boolean again)
      throws IOException, InterruptedException {
    Job job = job(Job.Cause.FILE, localId);
    return new TableLoad(context, job, input, reader, again, false, nextMicros()).run();
  }

  /** Reads a file that came at an earlier time again. It replaces no row that has come since. */
  public Load fileAgain(String localId, Input input, RecordReader reader, long arrivedMicros)
      throws IOException, InterruptedException {
    Job job = job(Job.Cause.FILE, localId);
    return new TableLoad(context, job, input, reader, true, true, arrivedMicros).run();
  }

  /**
   * Loads messages in their order. A transaction takes one call for each table.
   *
   * @param origin names them all in the audit
   */
  public LoadAudit messages(
      SourceTransaction transaction, String localId, String origin, List<Message> messages)
      throws InterruptedException {
    Job job = job(Job.Cause.MESSAGES, localId);
    boolean keepsHistory = context.keepsHistory() && !keepsOnlyLast(job);
    List<Item> items = messages.stream().map(it -> it.item(nextMicros(), keepsHistory)).toList();
    return batch(job, transaction).run(origin, items);
  }

  /** Whether a vault would miss versions unless each of a table's messages commits by itself. */
  public boolean takesOneByOne(String localId) throws InterruptedException {
    return context.keepsHistory() && keepsOnlyLast(job(Job.Cause.MESSAGES, localId));
  }

  /** A batch loads only its last message, or only the last child rows of each key. */
  private static boolean keepsOnlyLast(Job job) {
    return job.replaces()
        || (!job.children().isEmpty()
            && job.settings().modeOf(job.main().table()) == Settings.Mode.UPSERT);
  }

  /**
   * Loads a table's rejected rows and messages again, in a transaction of its own.
   *
   * @param readers by a row's origin
   */
  public Load retry(String localId, Function<String, RecordReader> readers)
      throws InterruptedException {
    Job job = job(Job.Cause.RETRY, localId);
    SourceTransaction transaction = context.begin();
    try (Backlog backlog = new Backlog()) {
      Iterable<Item> items = new Rejects(context, job).withdraw(transaction, backlog, readers);
      return new Load(transaction, batch(job, transaction).run("RETRY REJECTED", items));
    } catch (RuntimeException failure) {
      transaction.close();
      throw failure;
    }
  }

  /**
   * Brings a table's columns and children in line with what its reader describes now, as after a
   * change to an XSD, in a transaction of its own. Empty if they are.
   */
  public Optional<SourceTransaction> remodel(String localId, RecordReader reader)
      throws InterruptedException {
    Job job = job(Job.Cause.DECLARATION, localId);
    try {
      reader.describe(new Pass(job, null));
      return Optional.empty();
    } catch (Remodel.Needed needed) {
      job = needed.applyTo(job, context);
    }
    Pass pass = new Pass(job, null);
    reader.describe(pass);
    Writer writer = new Writer(context, job, pass.plan(), Foresight.NONE);
    SourceTransaction transaction = context.begin();
    try {
      writer.open(transaction, null);
      writer.finish();
      return Optional.of(transaction);
    } catch (RuntimeException failure) {
      transaction.close();
      throw failure;
    }
  }

  /** The files that were rejected whole, oldest first, which only {@link #file} can retry. */
  public List<String> rejectedFiles(String localId) throws InterruptedException {
    return new Rejects(context, job(Job.Cause.RETRY, localId)).files();
  }

  private BatchLoad batch(Job job, SourceTransaction transaction) {
    DeleteNotes notes =
        deleteNotes.computeIfAbsent(
            job.localId(), id -> new DeleteNotes(context, id, this::nextMicros));
    return new BatchLoad(context, job, transaction, notes);
  }

  private Job job(Job.Cause cause, String localId) throws InterruptedException {
    if (context instanceof Attempt attempt) {
      attempt.settle();
    }
    return Job.of(cause, localId, context.tables());
  }

  private long nextMicros() {
    lastMicros = Math.max(lastMicros + 1, Dates.of(Instant.now()));
    return lastMicros;
  }
}
