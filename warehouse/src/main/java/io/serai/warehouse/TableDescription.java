package io.serai.warehouse;

import java.util.List;

/**
 * The shape of a table or a view.
 *
 * @param key the names of the primary key's columns; empty if it has none
 */
public record TableDescription(
    String schema, String name, List<ResultColumn> columns, List<String> key) {}
