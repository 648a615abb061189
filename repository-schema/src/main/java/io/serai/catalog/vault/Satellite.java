package io.serai.catalog.vault;

import java.util.List;

/** The versions of some columns of one source table. */
public record Satellite(long table, List<Field> fields) {
  /** The id of a source table's column, and that of the satellite's column which takes it. */
  public record Field(int source, int column) {}

  public Satellite {
    fields = List.copyOf(fields);
  }
}
