package io.serai.core.source;

import org.jspecify.annotations.Nullable;

/**
 * A table or an index in a source's database, as that database measures it.
 *
 * @param kind table, view or index
 * @param rows the database's estimate, if it has one
 */
public record StoredObject(String kind, String name, @Nullable Long rows, long bytes) {}
