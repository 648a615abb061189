package io.serai.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The queries of TPC-H with its validation parameters, for the tests and the benchmarks alike. */
public final class TpchQueries {
  public static final int COUNT = 22;

  private TpchQueries() {}

  /** The query of a number from 1 to {@link #COUNT}. */
  public static String text(int number) {
    try {
      return Resources.toString(
          Resources.getResource(TpchQueries.class, "tpch/q" + number + ".sql"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The same without ORDER BY and LIMIT, which are its last line. */
  public static String unordered(int number) {
    return text(number).replaceFirst("(?m)^ORDER BY .*\n", "");
  }
}
