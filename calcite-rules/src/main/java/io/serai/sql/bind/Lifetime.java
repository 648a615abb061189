package io.serai.sql.bind;

/** How long a text must keep its meaning, which decides what it may take from a session. */
enum Lifetime {
  /** Runs now. */
  STATEMENT,
  /** A plain view or a default: it may ask for the time or the user, whenever it is used. */
  STORED,
  /** A materialized view or a generated column: a function of rows and of the time alone. */
  MAINTAINED;

  static Lifetime ofView(boolean materialized) {
    return materialized ? MAINTAINED : STORED;
  }
}
