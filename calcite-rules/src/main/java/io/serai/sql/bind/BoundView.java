package io.serai.sql.bind;

/**
 * The query of a new view.
 *
 * @param query under the view's own column names
 * @param sql the text to store, which means the same whatever the search path
 */
public record BoundView(BoundQuery query, String sql) {}
