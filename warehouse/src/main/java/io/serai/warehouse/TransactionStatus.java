package io.serai.warehouse;

/** Where a session stands between statements. */
public enum TransactionStatus {
  IDLE,
  /** Between {@code BEGIN} and {@code COMMIT}. */
  IN_BLOCK,
  /** In a block that has failed, and that refuses statements until it is ended. */
  FAILED
}
