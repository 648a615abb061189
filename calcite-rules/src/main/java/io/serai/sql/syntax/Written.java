package io.serai.sql.syntax;

/**
 * A tree with the text that it was read from, for definitions that are stored as SQL.
 *
 * @param position where the text starts among the positions that the tree holds
 */
public record Written<T>(T tree, String text, int position) {}
