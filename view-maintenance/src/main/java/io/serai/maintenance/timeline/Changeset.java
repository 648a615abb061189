package io.serai.maintenance.timeline;

import io.serai.core.error.Problem;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.maintenance.view.Successor;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Contents;
import io.serai.storage.StagedEdits;
import io.serai.storage.StagedTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a transaction can do. */
public interface Changeset extends Contents {
  /** The timestamp of the transaction that is being applied. */
  long timestamp();

  /** For an entry that carries several transactions: what follows has the next timestamp. */
  void endTransaction();

  void createTable(long id, Layout layout);

  /** Makes a table of a finished one that the store has staged. */
  void createTable(long id, StagedTable rows);

  /** Drops a table that no view reads. */
  void dropTable(long id);

  void apply(Edit edit);

  void apply(StagedEdits edits);

  void putFact(String name, String value);

  void removeFact(String name);

  /** Takes the changes of tables that are not copied. */
  UnkeptChanges unkept();

  /**
   * Says which kept tables the plan that is about to be given to a view scans. Those that are new
   * are filled from their sources, and those that no view needs any more are dropped.
   */
  void keep(long view, List<KeptTable> tables);

  /**
   * Starts to maintain a view, whose rows form a table with its id and {@link Layout#bag}. It fills
   * in the background. Views are derived state: add them again after a restart, inputs first.
   */
  void addView(long id, PlanNode plan);

  /**
   * Gives a view another plan. If its types change, so must the plans of the views that read it.
   *
   * @param successor that plan, built beside the view; without one the view fills again, once it is
   *     not paused
   */
  void replaceView(long id, PlanNode plan, @Nullable Successor successor);

  /**
   * Stops a view until it is {@linkplain #replaceView replaced}. Its inputs may then be dropped.
   */
  void suspendView(long id, Problem cause);

  boolean isPaused(long view);

  /** Drops a view that no other reads. */
  void dropView(long id);
}
