package io.serai.warehouse.statement;

import io.serai.catalog.Catalog;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.planner.Planner;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.TransactionStatus;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.Settings;
import io.serai.warehouse.setting.SettingsState;
import io.serai.warehouse.transaction.OpenTransaction;
import io.serai.warehouse.transaction.TransactionControl;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a statement: its session, its parameters and where its results go.
 *
 * @param text the statement as written, which may hold secrets; empty for work that has none
 */
public record Execution(
    Engine engine,
    String user,
    Settings settings,
    TransactionControl control,
    SessionObjects objects,
    Cancellation cancellation,
    Parameters parameters,
    ResultSink sink,
    String text) {

  /**
   * What stands for {@code $1}, {@code $2} and so on.
   *
   * @param types null for one that is to be inferred
   * @param values null while the statement is only being described
   */
  public record Parameters(List<@Nullable Type> types, @Nullable List<Value> values) {
    public static final Parameters NONE = new Parameters(List.of(), List.of());
  }

  public Execution with(ResultSink other) {
    return new Execution(
        engine, user, settings, control, objects, cancellation, parameters, other, text);
  }

  public Execution with(Parameters other) {
    return new Execution(engine, user, settings, control, objects, cancellation, other, sink, text);
  }

  public Execution with(Cancellation other) {
    return new Execution(engine, user, settings, control, objects, other, parameters, sink, text);
  }

  public Execution withText(String other) {
    return new Execution(
        engine, user, settings, control, objects, cancellation, parameters, sink, other);
  }

  /** Leaves out the text. */
  @Override
  public String toString() {
    return "Execution[user=" + user + "]";
  }

  public OpenTransaction transaction() {
    return control.current();
  }

  /** The catalog as the statement's transaction sees it. */
  public Catalog catalog() {
    return transaction().catalog();
  }

  public Binder binder() {
    return binder(false);
  }

  /** A binder that leaves the parameters' values out, for a plan that later runs can use. */
  public Binder deferringBinder() {
    return binder(true);
  }

  private Binder binder(boolean defersParameters) {
    SettingsState now = settings.current();
    return new Binder(
        catalog(),
        new BindSettings(
            now.searchPath(),
            now.zone(),
            transaction().startedAt(),
            user,
            settings::find,
            parameters.types(),
            parameters.values(),
            defersParameters,
            new ShownSession(this)));
  }

  /** A planner that takes its statistics from the transaction's snapshot. */
  public Planner planner() {
    return engine.viewPlans().planner(catalog(), transaction().reading().snapshot());
  }

  public void notice(Problem notice) {
    if (settings.current().shows(notice)) {
      sink.notice(notice);
    }
  }

  public void notice(String message) {
    notice(Problem.notice(message));
  }

  public void warn(SqlState state, String message) {
    notice(state.error(message).problem());
  }

  /** Raises an error, or only mentions it if IF EXISTS or IF NOT EXISTS asks for that. */
  public void skipOrThrow(boolean skip, SeraiException error) {
    if (!skip) {
      throw error;
    }
    notice(error.problem().message() + ", skipping");
  }

  /** Refuses a command that writes in a read-only transaction, and hides it from open cursors. */
  public void requireWritable(String command) {
    if (transaction().isRehearsal()) {
      return;
    }
    if (settings.current().isReadOnly()) {
      throw SqlState.READ_ONLY_SQL_TRANSACTION.error(
          "cannot execute " + command + " in a read-only transaction");
    }
    objects.cursors().completeAll(this);
  }

  /**
   * For a command that cannot be rolled back. It is refused in a block, and commits what earlier
   * statements of its message have done.
   */
  public void standAlone(String command) {
    if (control.status() != TransactionStatus.IDLE) {
      throw SqlState.ACTIVE_SQL_TRANSACTION.error(
          command + " cannot run inside a transaction block");
    }
    control.commit(cancellation);
  }

  /**
   * For a command such as SYNC, whose effect later statements should see. Outside a block it
   * commits what came before; a block that has read rows keeps its snapshot, and is warned.
   */
  public void releaseSnapshot(String command) {
    if (control.status() == TransactionStatus.IDLE) {
      control.commit(cancellation);
    } else if (transaction().isPinned()) {
      warn(SqlState.WARNING, command + " does not change what this transaction block reads");
    }
  }
}
