package io.serai.warehouse.transaction;

/** As the cause of a broken constraint, says which row of the batch has broken it. */
public final class RefusedRow extends Exception {
  private static final long serialVersionUID = 1L;

  private final int position;

  RefusedRow(int position) {
    super(null, null, false, false);
    this.position = position;
  }

  public int position() {
    return position;
  }
}
