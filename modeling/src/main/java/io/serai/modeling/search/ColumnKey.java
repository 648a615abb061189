package io.serai.modeling.search;

/** A column of a stored table. It goes by ids, so a rename is nothing to the index. */
record ColumnKey(long table, int column) {}
