package io.serai.warehouse.repository;

/**
 * Where in the data a domain may be found.
 *
 * @param column the id of the one that holds the codes
 * @param isLookup whether the table lists each code once, rather than using them
 * @param label the id of the column that says what they mean, or 0
 */
record Probe(long table, int column, boolean isLookup, int label) {}
