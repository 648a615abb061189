package io.serai.sql.bind;

import io.serai.catalog.LocalTable;

/**
 * An INSERT, UPDATE or DELETE as a query. Its writer checks NOT NULL and the key.
 *
 * @param rows in the table's layout and with exactly its types, defaults filled in: for INSERT the
 *     new rows, for DELETE the old rows, for UPDATE each old row's columns followed by the new
 *     row's
 */
public record BoundChange(LocalTable table, BoundQuery rows) {}
