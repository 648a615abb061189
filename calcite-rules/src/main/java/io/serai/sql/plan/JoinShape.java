package io.serai.sql.plan;

import io.serai.core.type.Type;
import java.util.List;
import java.util.Set;

/**
 * Which relations an inner join reads and which of their columns it equates: what views have in
 * common that differ in their filters and columns.
 *
 * @param relations ids, in ascending order
 * @param equalColumns sets of columns that are equal in every joined row
 */
public record JoinShape(List<Long> relations, Set<Set<Field>> equalColumns) {
  /** A stored column of the relation at a position of the list. */
  public record Field(int input, int columnId, Type type) {}
}
