package io.serai.maintenance.join;

import java.util.List;

/** The shared indexes on a join's inputs. Which object serves may change between steps. */
@FunctionalInterface
public interface Indexes {
  Index on(int input, List<Integer> key);
}
