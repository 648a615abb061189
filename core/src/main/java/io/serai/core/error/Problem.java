package io.serai.core.error;

import org.jspecify.annotations.Nullable;

/**
 * An error or a notice as a value, in the fields of PostgreSQL's protocol.
 *
 * @param hint what the user should do next
 * @param position the 1-based character in the statement's text, or 0 for none
 * @param context what was being done, such as reading a line of a COPY
 */
public record Problem(
    SqlState state,
    String message,
    @Nullable String detail,
    @Nullable String hint,
    int position,
    @Nullable String context) {

  public Problem(
      SqlState state,
      String message,
      @Nullable String detail,
      @Nullable String hint,
      int position) {
    this(state, message, detail, hint, position, null);
  }

  public static Problem notice(String message) {
    return new Problem(SqlState.SUCCESSFUL_COMPLETION, message, null, null, 0);
  }

  public SeraiException toException() {
    return new SeraiException(this, null);
  }
}
