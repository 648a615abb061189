package io.serai.maintenance.dataflow;

/** Stops a plan that has no fault. Its view leaves the commit group, and catches up. */
public final class FellBehind extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The reason completes "because". */
  public FellBehind(String reason) {
    super(reason, null, false, false);
  }
}
