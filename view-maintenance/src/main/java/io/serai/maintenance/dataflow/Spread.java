package io.serai.maintenance.dataflow;

import io.serai.maintenance.state.StateStore;

/** Where the operators of views run: in this process, or on the members of a cluster. */
public interface Spread {
  Spread LOCAL = LocalFlow::new;

  /** An empty flow, whose state in this process comes from the given store. */
  Flow newFlow(StateStore state);

  /** How many members a view that is planned now will run on. */
  default int members() {
    return 1;
  }
}
