package io.serai.warehouse.transaction;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.TransactionStatus;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Draft;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** When a session's transactions begin and end. Its settings commit and roll back with them. */
public final class TransactionControl {
  /** How often a statement may lose a race before the other writers wait for it. */
  private static final int OPTIMISTIC_ATTEMPTS = 2;

  private final Engine engine;
  private final Settings settings;
  private final Writers writers;
  private final Dependent dependent;
  private @Nullable OpenTransaction open;
  private volatile TransactionStatus status = TransactionStatus.IDLE;
  private boolean implicit;
  private final List<Runnable> answers = new ArrayList<>();

  /** What lasts only as long as a transaction, unless it is saved at the commit. */
  public interface Dependent {
    void beforeCommit(Cancellation cancellation);

    void afterCommit();

    /** Called at every end, while the snapshot is still open. */
    void end();
  }

  /** How much of a statement's result its client has got. */
  public enum Shown {
    NOTHING,
    COLUMNS,
    ROWS
  }

  public TransactionControl(
      Engine engine, Settings settings, Writers writers, Dependent dependent) {
    this.engine = engine;
    this.settings = settings;
    this.writers = writers;
    this.dependent = dependent;
  }

  public TransactionStatus status() {
    return status;
  }

  /** Whether the running statement shares its transaction with others. */
  public boolean isShared() {
    return implicit || status != TransactionStatus.IDLE;
  }

  public boolean isOpen() {
    return open != null;
  }

  /** The open transaction, which is begun if there is none. */
  public OpenTransaction current() {
    if (open == null) {
      open = new OpenTransaction(engine, writers, () -> settings.current().lockTimeout());
    }
    return open;
  }

  /**
   * Runs a statement. If it is a transaction by itself, this commits it, and runs it again as often
   * as another writer gets ahead of it: nobody has seen the attempts that lost.
   */
  public <T> T run(Supplier<T> statement, Cancellation cancellation) {
    return run(statement, () -> Shown.NOTHING, cancellation);
  }

  /** The same for a statement that may send rows as it runs, after which a failure is final. */
  public <T> T run(Supplier<T> statement, Supplier<Shown> shown, Cancellation cancellation) {
    return answered(
        () ->
            isShared() ? once(statement, cancellation) : untilWon(statement, shown, cancellation));
  }

  /** As {@link #run}, but only once. */
  public <T> T attempt(Supplier<T> statement, Cancellation cancellation) {
    return answered(() -> once(statement, cancellation));
  }

  /**
   * Sends the rows of a statement that writes. If it is a transaction by itself, they wait until it
   * has committed, so that a client neither sees a lost attempt nor holds up other writers.
   */
  public void answer(Runnable sending) {
    if (isShared()) {
      sending.run();
    } else {
      answers.add(sending);
    }
  }

  private <T> T answered(Supplier<T> work) {
    try {
      T result = work.get();
      answers.forEach(Runnable::run);
      return result;
    } finally {
      answers.clear();
    }
  }

  private <T> T untilWon(Supplier<T> statement, Supplier<Shown> shown, Cancellation cancellation) {
    while (true) {
      for (int i = 0; i < OPTIMISTIC_ATTEMPTS; i++) {
        try {
          return once(statement, cancellation);
        } catch (SeraiException failure) {
          if (!LostRace.explains(failure) || shown.get() == Shown.ROWS) {
            throw failure;
          }
          forgetAttempt();
        }
      }
      if (shown.get() == Shown.COLUMNS) {
        // It is a query, so no writer here is in its way, and none should wait for its client.
        return once(statement, cancellation);
      }
      cancellation.acquire(writers.commits.writeLock());
      try {
        return once(statement, cancellation);
      } catch (Writers.InTheWay blocked) {
        forgetAttempt();
      } finally {
        writers.commits.writeLock().unlock();
      }
    }
  }

  private void forgetAttempt() {
    answers.clear();
    rollback();
  }

  private <T> T once(Supplier<T> statement, Cancellation cancellation) {
    T result = statement.get();
    if (!isShared()) {
      commit(cancellation);
    } else if (open != null) {
      open.refresh();
    }
    return result;
  }

  /** Runs definitions in a rehearsal, and gives what they would commit. Nothing of them stays. */
  public Draft rehearse(Runnable definitions) {
    OpenTransaction real = current();
    try (OpenTransaction rehearsal = real.rehearsal()) {
      open = rehearsal;
      definitions.run();
      return rehearsal.draft();
    } finally {
      open = real;
    }
  }

  /** Starts a block, which takes over an implicit transaction's work. */
  public void begin() {
    current();
    status = TransactionStatus.IN_BLOCK;
  }

  public void beginImplicit() {
    implicit = true;
  }

  public void endImplicit(Cancellation cancellation) {
    implicit = false;
    if (status == TransactionStatus.IDLE) {
      commit(cancellation);
    }
  }

  /** Ends the transaction, whether or not its changes can be committed. */
  public void commit(Cancellation cancellation) {
    try {
      dependent.beforeCommit(cancellation);
      if (open != null && open.changesAnything()) {
        open.commit(cancellation);
      }
      settings.commit();
      dependent.afterCommit();
    } finally {
      rollback();
    }
  }

  public void rollback() {
    dependent.end();
    if (open != null) {
      open.close();
      open = null;
    }
    settings.rollback();
    status = TransactionStatus.IDLE;
  }

  /** Rolls back after an error. A block stays, failed, until it is ended. */
  public void abort() {
    boolean inBlock = status != TransactionStatus.IDLE;
    rollback();
    implicit = false;
    if (inBlock) {
      status = TransactionStatus.FAILED;
    }
  }

  /** Refuses all that a failed block refuses. */
  public void requireNotFailed() {
    if (status == TransactionStatus.FAILED) {
      throw SqlState.IN_FAILED_SQL_TRANSACTION.error(
          "current transaction is aborted, commands ignored until end of transaction block");
    }
  }
}
