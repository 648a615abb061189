package io.serai.sql.planner.answer;

import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/**
 * The materialized views that might answer part of one query. The functions take a view's id.
 *
 * @param isExact whether it holds just what its query would give the reader now. It is asked only
 *     of views that match.
 */
public record StoredAnswers(
    List<ViewShape> views, LongUnaryOperator rows, LongPredicate isIndexed, LongPredicate isExact) {
  public static final StoredAnswers NONE =
      new StoredAnswers(List.of(), view -> 0, view -> false, view -> false);

  StoredAnswers only(Predicate<ViewShape> kept) {
    return new StoredAnswers(views.stream().filter(kept).toList(), rows, isIndexed, isExact);
  }
}
