package io.serai.core.error;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The results of work that another thread does. */
public final class Outcomes {
  private Outcomes() {}

  /** Waits for the result, and throws a failure as it was raised and not wrapped. */
  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException failure) {
      throw SeraiException.from(failure);
    }
  }
}
