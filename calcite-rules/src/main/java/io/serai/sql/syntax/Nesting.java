package io.serai.sql.syntax;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.Arrays;

/** Follows the height of a tree as it is built, and refuses one too tall for a thread's stack. */
public final class Nesting {
  public static final int LIMIT = 400;

  /** For each open level, the greatest depth that anything within it has reached. */
  private int[] deepest = new int[16];

  private int depth;

  /** Opens a level, for a node below the current one. */
  public void enter(int position) {
    if (++depth == deepest.length) {
      deepest = Arrays.copyOf(deepest, 2 * depth);
    }
    deepest[depth] = 0;
    reach(0, position);
  }

  /** Closes a level, and gives the height of what was built in it. */
  public int leave() {
    int reached = deepest[depth--];
    deepest[depth] = Math.max(deepest[depth], reached);
    return reached - depth;
  }

  /** Puts what this level holds so far under a new node, as each {@code +} does in a sum. */
  public void wrap(int position) {
    reach(deepest[depth] + 1 - depth, position);
  }

  /** Adds to this level a finished tree of the given height. */
  public void reach(int height, int position) {
    if (depth + height > LIMIT) {
      throw tooDeep(position);
    }
    deepest[depth] = Math.max(deepest[depth], depth + height);
  }

  static SeraiException tooDeep(int position) {
    return SqlState.STATEMENT_TOO_COMPLEX
        .error("statement is nested more than " + LIMIT + " levels deep")
        .hint("Move a part of it into a materialized view. Lists, AND and OR may be of any length.")
        .at(position);
  }
}
