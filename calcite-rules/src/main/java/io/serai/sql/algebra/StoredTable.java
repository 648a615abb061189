package io.serai.sql.algebra;

import io.serai.core.table.Layout;
import java.util.List;
import java.util.Set;

/**
 * A table or a materialized view, as a scan sees it.
 *
 * @param name qualified, for EXPLAIN only
 * @param layout the ids and types of the scan's columns in their order, and the ids of the key
 * @param notNull the ids of the columns that are declared NOT NULL
 */
public record StoredTable(
    long id, String name, Layout layout, List<String> columnNames, Set<Integer> notNull) {}
