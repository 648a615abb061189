package io.serai.sql.function;

/** Marks a helper that compares values, so that a call on a type without an order is refused. */
public interface Comparing {}
