package io.serai.sql.planner.answer;

import io.serai.sql.planner.rel.Rule;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** One way to compute a node from a materialized view. Of the views that fit, it takes the best. */
abstract class FromViewRule extends Rule<RelNode> {
  private final StoredAnswers answers;

  FromViewRule(StoredAnswers answers) {
    super(RelNode.class);
    this.answers = answers;
  }

  /** Gives the node's rows from a view, or null. It is itself null if no view could do. */
  abstract @Nullable Function<ViewShape, @Nullable RelNode> matcher(RelNode node);

  /** How many of the node's inputs a view that fits takes the place of. */
  int inputsReplaced(ViewShape view) {
    return 1;
  }

  /** The best view leaves the fewest inputs to be joined, and then has the fewest rows. */
  @Override
  protected final @Nullable RelNode rewrite(RelNode node) {
    Function<ViewShape, @Nullable RelNode> matcher = matcher(node);
    if (matcher == null) {
      return null;
    }
    RelNode best = null;
    int mostInputs = 0;
    long fewestRows = 0;
    for (ViewShape view : answers.views()) {
      int inputs = inputsReplaced(view);
      if (best == null
          || inputs > mostInputs
          || (inputs == mostInputs && answers.rows().applyAsLong(view.id()) < fewestRows)) {
        RelNode answer = matcher.apply(view);
        if (answer != null && answers.isExact().test(view.id())) {
          best = answer;
          mostInputs = inputs;
          fewestRows = answers.rows().applyAsLong(view.id());
        }
      }
    }
    return best;
  }

  /** The first result that is not null. */
  static <T> @Nullable RelNode firstOf(List<T> choices, Function<T, @Nullable RelNode> attempt) {
    for (T choice : choices) {
      RelNode result = attempt.apply(choice);
      if (result != null) {
        return result;
      }
    }
    return null;
  }
}
