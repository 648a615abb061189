package io.serai.sql.function;

/**
 * A helper for a nullable routine whose values include the word {@link Routine#NULL}, as integers
 * do. The method returns every result through it, and the caller asks it which was meant.
 */
public class NullFlag {
  private boolean isNull;

  public final long none() {
    isNull = true;
    return Routine.NULL;
  }

  public final long some(long word) {
    isNull = false;
    return word;
  }

  public final boolean isNull() {
    return isNull;
  }

  /** Whether a nullable routine that was given these arguments has returned NULL. */
  static boolean meansNull(long word, Iterable<Object> arguments) {
    for (Object argument : arguments) {
      if (argument instanceof NullFlag flag) {
        return flag.isNull;
      }
    }
    return word == Routine.NULL;
  }
}
