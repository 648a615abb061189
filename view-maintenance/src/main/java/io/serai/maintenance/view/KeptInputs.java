package io.serai.maintenance.view;

import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;

/** The tables that views scan in place of those that are not copied, as a step sees them. */
public interface KeptInputs {
  /** The stored tables and views that a view reads only through its kept tables. */
  Set<Long> storedInputs(long view);

  /** Writes what has still to be written before the views step. */
  void beginStep();

  /** Takes note of what the commit has changed, views included. */
  void endStep(long timestamp, LongPredicate isDerived);

  /** How a view's kept tables stand; empty if it has none. */
  List<ViewStatus> statuses(long view);
}
