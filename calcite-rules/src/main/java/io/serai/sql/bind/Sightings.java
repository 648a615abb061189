package io.serai.sql.bind;

/** What has been met so far in a text, for the constructs around it to ask afterwards. */
final class Sightings {
  /** How many references to a table's whole row. */
  int wholeRows;

  /** The position of the call of a set-returning function that began last. */
  int lastSetCall;
}
