package io.serai.warehouse.advice;

/**
 * An expression as SQL.
 *
 * @param name what a column of it might be called
 */
record Term(String sql, String name) {}
