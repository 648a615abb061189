package io.serai.core.error;

import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** A failure that a user sees: a code, a cause and, where there is one, a remedy. */
public final class SeraiException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Problem problem;

  SeraiException(Problem problem, @Nullable Throwable cause) {
    // Row errors are raised once a row, and a trace says nothing about bad input.
    super(problem.message(), cause, true, problem.state() == SqlState.INTERNAL_ERROR);
    this.problem = problem;
  }

  /** What to tell a user about any failure, including one that a future has wrapped. */
  public static SeraiException from(Throwable failure) {
    if (failure instanceof SeraiException known) {
      return known;
    }
    Throwable cause = failure.getCause();
    if (cause != null
        && (failure instanceof ExecutionException || failure instanceof CompletionException)) {
      return from(cause);
    }
    SqlState state =
        failure instanceof OutOfMemoryError ? SqlState.OUT_OF_MEMORY : SqlState.INTERNAL_ERROR;
    return state.error(failure.toString()).causedBy(failure);
  }

  /** Refuses, by name, something that PostgreSQL has and Serai does not. */
  public static SeraiException unsupported(String feature) {
    return SqlState.FEATURE_NOT_SUPPORTED.error(feature + " is not supported");
  }

  public Problem problem() {
    return problem;
  }

  public SqlState state() {
    return problem.state();
  }

  public SeraiException detail(String detail) {
    return with(detail, problem.hint(), problem.position(), problem.context());
  }

  public SeraiException hint(String hint) {
    return with(problem.detail(), hint, problem.position(), problem.context());
  }

  /** Points at a 1-based character of the statement. */
  public SeraiException at(int position) {
    return with(problem.detail(), problem.hint(), position, problem.context());
  }

  /** Says what was being done. */
  public SeraiException within(String context) {
    return with(problem.detail(), problem.hint(), problem.position(), context);
  }

  public SeraiException causedBy(Throwable cause) {
    return new SeraiException(problem, cause);
  }

  private SeraiException with(
      @Nullable String detail, @Nullable String hint, int position, @Nullable String context) {
    return new SeraiException(
        new Problem(state(), problem.message(), detail, hint, position, context), getCause());
  }
}
