package io.serai.catalog.vault;

/**
 * The business keys of one kind of thing. They are the payload of its table, and a source's values
 * are cast to the types that they have there before they are hashed.
 *
 * @param table the id of {@code hub_<name>}, by which the model knows the hub
 */
public record Hub(long table, String name) {}
