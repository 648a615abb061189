package io.serai.modeling.vault.propose;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.warehouse.Row;
import java.util.List;

/** What the rows of a table without a key say about its columns. */
public interface KeyProbe {
  /** For a table whose rows cannot be read yet. Its key is guessed from names alone. */
  KeyProbe NO_ROWS =
      new KeyProbe() {
        @Override
        public List<Row> sample(Relation table, List<Attribute> columns, int limit) {
          return List.of();
        }

        @Override
        public boolean identifies(Relation table, List<Attribute> columns) {
          return true;
        }
      };

  /** Up to so many rows, with values that are equal if the table's are. */
  List<Row> sample(Relation table, List<Attribute> columns, int limit);

  /** Whether, in the whole table, these columns are never NULL and never alike in two rows. */
  boolean identifies(Relation table, List<Attribute> columns);
}
