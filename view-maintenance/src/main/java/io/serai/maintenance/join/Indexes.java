package io.serai.maintenance.join;

import io.serai.sql.plan.SearchKey;

/** The shared indexes on a join's inputs. Which object serves may change between steps. */
@FunctionalInterface
public interface Indexes {
  Index on(int input, SearchKey key);
}
