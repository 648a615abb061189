package io.serai.storage;

import org.jspecify.annotations.Nullable;

/** Tables by id, and facts by name: small texts, such as the catalog, that commit with the rows. */
public interface Contents {
  @Nullable TableVersion table(long id);

  @Nullable String fact(String name);
}
