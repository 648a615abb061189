package io.serai.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tables and views, by their ids, that belong together for the business. */
public record SubjectArea(@Nullable String description, List<Long> tables) {
  public SubjectArea {
    tables = tables.stream().distinct().toList();
  }

  public SubjectArea withTables(List<Long> others) {
    return new SubjectArea(description, others);
  }
}
