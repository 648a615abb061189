package io.serai.modeling.vault.load;

/** What the rows that a load is given stand for. */
enum Mode {
  /** All of a source table, of which the vault has no history yet. */
  FIRST,

  /** One transaction's net change. The rows that it removes are the vault's latest. */
  CHANGE,

  /** All of a source table, to be compared with the vault's latest rows. */
  REVIEW
}
