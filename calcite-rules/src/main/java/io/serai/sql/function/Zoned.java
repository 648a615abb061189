package io.serai.sql.function;

/** Marks a helper that reads {@link CallSite#zone}. */
public interface Zoned {}
