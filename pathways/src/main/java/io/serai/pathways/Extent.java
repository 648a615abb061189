package io.serai.pathways;

/** Where the data of a construct comes from, whatever the construct is called now. */
public sealed interface Extent {
  /** The scheme that the construct had at the start of the pathway, or when a step made it. */
  Scheme origin();

  /** Data that is kept under the origin. */
  record Stored(Scheme origin) implements Extent {}

  /** Data that a query defines: a SELECT for a table, an expression over its row for a column. */
  record Derived(Scheme origin, String query) implements Extent {}

  /** Nothing is known of the data: AutoMed's Void. */
  record Unknown(Scheme origin) implements Extent {}
}
