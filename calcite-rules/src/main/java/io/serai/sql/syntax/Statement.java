package io.serai.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as written. A {@link Query} is one too. */
public sealed interface Statement
    permits Query,
        ClientStatement,
        IqlStatement,
        PathwayStatement,
        RepositoryStatement,
        TableStatement,
        TypeStatement,
        VaultStatement,
        EvolutionStatement,
        Statement.Change,
        Statement.Definition,
        Statement.Begin,
        Statement.Commit,
        Statement.Rollback,
        Statement.SetTransaction,
        Statement.SetSetting,
        Statement.ResetSettings,
        Statement.ShowMembers,
        Statement.ShowSetting,
        Statement.ShowSettings,
        Statement.ShowStorage,
        Statement.DiscardAll,
        Statement.Deallocate,
        Statement.ShowObjects,
        Statement.ShowCreate,
        Statement.Sync,
        Statement.Explain,
        Statement.ExplainMaintenance,
        Statement.ExplainNewView,
        Statement.Verify,
        Statement.AdviseStartable,
        Statement.Checkpoint {

  /** A statement that changes the rows of a table. */
  sealed interface Change extends Statement {
    Query.With with();

    FromItem.Table table();

    List<Query.SelectItem> returning();
  }

  /**
   * INSERT.
   *
   * @param rows null for DEFAULT VALUES
   */
  record Insert(
      Query.With with,
      FromItem.Table table,
      List<Name> columns,
      Overriding overriding,
      @Nullable Query rows,
      @Nullable OnConflict onConflict,
      List<Query.SelectItem> returning)
      implements Change {}

  /** Which value gives way when an INSERT has one for an identity column. */
  enum Overriding {
    NEITHER,
    SYSTEM_VALUE,
    USER_VALUE
  }

  /** ON CONFLICT, with no assignments for DO NOTHING. */
  record OnConflict(
      List<Name> columns,
      @Nullable Name constraint,
      List<Assignment> assignments,
      @Nullable Expression where,
      int position) {}

  /** UPDATE. */
  record Update(
      Query.With with,
      FromItem.Table table,
      List<Assignment> assignments,
      List<FromItem> from,
      @Nullable Expression where,
      List<Query.SelectItem> returning)
      implements Change {}

  /** One {@code column = value} of an UPDATE. */
  record Assignment(Name column, Expression value) {}

  /** DELETE. */
  record Delete(
      Query.With with,
      FromItem.Table table,
      List<FromItem> using,
      @Nullable Expression where,
      List<Query.SelectItem> returning)
      implements Change {}

  /** TRUNCATE. */
  record Truncate(List<QualifiedName> tables, boolean restartIdentity, boolean cascade)
      implements Statement.Definition {}

  /** A statement that creates, alters, empties or drops an object. */
  sealed interface Definition extends Statement {}

  /** What can be created, listed, renamed and dropped. */
  enum ObjectKind {
    TABLE,
    VIEW,
    MATERIALIZED_VIEW,
    STARTABLE,
    INDEX,
    SCHEMA,
    SOURCE,
    SINK,
    VAULT,
    PATHWAY;

    /** The kind as SQL spells it. */
    public String sql() {
      return name().replace('_', ' ');
    }
  }

  /** CREATE TABLE AS. */
  record CreateTableAs(
      QualifiedName name, boolean ifNotExists, List<Name> columns, Query query, boolean withData)
      implements Definition {}

  /** CREATE INDEX, whose name may be left to the warehouse. */
  record CreateIndex(
      @Nullable Name name, boolean ifNotExists, QualifiedName relation, List<IndexColumn> columns)
      implements Definition {}

  /** One column of a CREATE INDEX. */
  record IndexColumn(Name name, boolean descending, boolean nullsFirst) {}

  /** CREATE SCHEMA. */
  record CreateSchema(Name name, boolean ifNotExists) implements Definition {}

  /** CREATE VIEW. */
  record CreateView(
      QualifiedName name,
      boolean orReplace,
      List<Name> columns,
      List<Option> options,
      Written<Query> query)
      implements Definition {}

  /** CREATE STARTABLE. */
  record CreateStartable(
      QualifiedName name,
      boolean orReplace,
      boolean ifNotExists,
      QualifiedName fact,
      List<Option> options)
      implements Definition {}

  /** CREATE MATERIALIZED VIEW. */
  record CreateMaterializedView(
      QualifiedName name,
      boolean orReplace,
      boolean ifNotExists,
      List<Name> columns,
      List<Option> options,
      Written<Query> query)
      implements Definition {}

  /** One {@code name = value} of a WITH or SET list. No name occurs twice in a list. */
  record Option(Name name, String value) {
    /** Leaves out the value, which may be a secret. */
    @Override
    public String toString() {
      return name.text();
    }
  }

  /** DROP of any kind. The name of a schema or a source has one part. */
  record Drop(ObjectKind kind, List<QualifiedName> names, boolean ifExists, boolean cascade)
      implements Definition {}

  /** ALTER … RENAME TO of anything but a table or a view. */
  record Rename(ObjectKind kind, QualifiedName name, boolean ifExists, Name newName)
      implements Definition {}

  /** CREATE SOURCE. */
  record CreateSource(Name name, boolean ifNotExists, Name type, List<Option> options)
      implements Definition {}

  /** ALTER SOURCE … PAUSE. */
  record PauseSource(Name source) implements Definition {}

  /** ALTER SOURCE … RESUME. */
  record ResumeSource(Name source) implements Definition {}

  /** ALTER SOURCE … SET. */
  record SetSourceOptions(Name source, List<Option> options) implements Definition {}

  /** ALTER SOURCE … RELOAD TABLE. */
  record ReloadTable(Name source, QualifiedName table) implements Definition {}

  /** CREATE SINK. */
  record CreateSink(
      Name name, boolean ifNotExists, QualifiedName view, Name type, List<Option> options)
      implements Definition {}

  /** What ALTER SINK does, other than to rename. */
  enum SinkAction {
    PAUSE,
    RESUME,
    RELOAD,
    SET
  }

  /** ALTER SINK. Only SET has options. */
  record AlterSink(Name sink, SinkAction action, List<Option> options) implements Definition {}

  /** ALTER USER … PASSWORD. */
  record AlterPassword(Name user, String password) implements Definition {
    /** Leaves out the password. */
    @Override
    public String toString() {
      return "AlterPassword[user=" + user + "]";
    }
  }

  /** BEGIN, or START TRANSACTION, which has a command tag of its own. */
  record Begin(TransactionModes modes, boolean spelledStart) implements Statement {}

  /** COMMIT or END. */
  record Commit() implements Statement {}

  /** ROLLBACK or ABORT. */
  record Rollback() implements Statement {}

  /** SET TRANSACTION or, for the session, SET SESSION CHARACTERISTICS AS TRANSACTION. */
  record SetTransaction(TransactionModes modes, boolean forSession) implements Statement {}

  /**
   * The modes that were given; null for one that was not.
   *
   * @param isolation in lower case, such as {@code repeatable read}
   */
  record TransactionModes(@Nullable String isolation, @Nullable Boolean readOnly) {}

  /**
   * SET, and RESET of one setting. TIME ZONE is {@code timezone}, SCHEMA is {@code search_path} and
   * NAMES is {@code client_encoding}.
   *
   * @param name in lower case
   * @param values empty for the default
   * @param local whether it lasts only for the transaction
   * @param spelledReset whether the command tag is RESET
   */
  record SetSetting(String name, List<String> values, boolean local, boolean spelledReset)
      implements Statement {}

  /** RESET ALL. */
  record ResetSettings() implements Statement {}

  /** SHOW of a setting, named in lower case. */
  record ShowSetting(String name) implements Statement {}

  /** SHOW STORAGE of a source, or of the warehouse if it is null. */
  record ShowStorage(@Nullable Name source) implements Statement {}

  /** ADVISE STARTABLE. */
  record AdviseStartable(QualifiedName fact) implements Statement {}

  /** SHOW ALL. */
  record ShowSettings() implements Statement {}

  /** SHOW MEMBERS. */
  record ShowMembers() implements Statement {}

  /** DISCARD ALL. */
  record DiscardAll() implements Statement {}

  /** DEALLOCATE of one prepared statement, or of all if it is null. */
  record Deallocate(@Nullable Name statement) implements Statement {}

  /** SHOW SOURCES, SCHEMAS, TABLES, INDEXES, VIEWS (of both kinds) or MATERIALIZED VIEWS. */
  record ShowObjects(ObjectKind kind) implements Statement {}

  /** SHOW CREATE SOURCE, TABLE, VIEW or MATERIALIZED VIEW. */
  record ShowCreate(ObjectKind kind, QualifiedName name) implements Statement {}

  /** SYNC of one source or sink, or of all if it is null. */
  record Sync(@Nullable Name source) implements Statement {}

  /** EXPLAIN of a {@link Query} or a {@link Change}. */
  record Explain(Statement statement, boolean analyze) implements Statement {}

  /** EXPLAIN MAINTENANCE. */
  record ExplainMaintenance(QualifiedName view) implements Statement {}

  /** EXPLAIN MAINTENANCE of a query, alone or in the definition given. */
  record ExplainNewView(Written<Query> query, @Nullable CreateMaterializedView create)
      implements Statement {}

  /** VERIFY. */
  record Verify(QualifiedName view) implements Statement {}

  /** CHECKPOINT. */
  record Checkpoint() implements Statement {}
}
