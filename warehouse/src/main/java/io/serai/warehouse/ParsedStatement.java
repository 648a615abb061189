package io.serai.warehouse;

/** One statement whose syntax is right. Only {@link Session#parse} makes these. */
public interface ParsedStatement {
  /** The statement as it was written, which may hold secrets. */
  String text();
}
