package io.serai.modeling.storage;

import io.serai.catalog.Source;

/**
 * The warehouse, or one source's database.
 *
 * @param id the source's, or 0
 */
record Scope(long id, String name) {
  static final Scope WAREHOUSE = new Scope(0, "warehouse");

  static Scope of(Source source) {
    return new Scope(source.id(), source.name());
  }
}
