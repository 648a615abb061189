package io.serai.sql.planner;

import io.serai.catalog.Index;
import io.serai.sql.planner.answer.StoredAnswers;
import java.util.List;

/** What a query that runs once may read in place of whole tables. */
public interface Shortcuts {
  /** The indexes of a table or a materialized view. */
  default List<Index> indexes(long relation) {
    return List.of();
  }

  default StoredAnswers answers() {
    return StoredAnswers.NONE;
  }
}
