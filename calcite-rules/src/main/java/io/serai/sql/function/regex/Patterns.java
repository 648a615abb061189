package io.serai.sql.function.regex;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.function.Lookup;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The patterns of one call. A constant is compiled once, and a column's latest ones are kept. */
public final class Patterns {
  private static final int KEPT = 64;

  private final Lookup<Options> letters = new Lookup<>(Options::parse);
  private final Lookup<Compiled> latest = new Lookup<>(this::compiled);
  private @Nullable Cache<String, Compiled> kept;

  /** A pattern under the options that it was last used with. */
  private static final class Compiled {
    private final String pattern;
    private Options options = Options.NONE;
    private @Nullable Regex regex;

    /** Kept too, since finding a pattern too complex takes long. */
    private @Nullable SeraiException refusal;

    Compiled(String pattern) {
      this.pattern = pattern;
    }

    Regex with(Options wanted) {
      if ((regex == null && refusal == null) || !options.equals(wanted)) {
        options = wanted;
        try {
          regex = new Regex(pattern, wanted);
        } catch (SeraiException invalid) {
          regex = null;
          refusal = invalid;
        }
      }
      if (regex == null) {
        throw Objects.requireNonNull(refusal);
      }
      return regex;
    }
  }

  /** Whether testing for a pattern can raise no error, whatever the text. */
  public static boolean isSafe(String pattern) {
    try {
      return new Regex(pattern, Options.NONE).testsAnyText();
    } catch (SeraiException invalid) {
      return false;
    }
  }

  /** Tests for a pattern under some option letters. It serves one thread. */
  public static Predicate<String> test(String pattern, String letters) {
    Regex regex = new Regex(pattern, Options.parse(letters));
    return text -> {
      Heap heap = new Heap();
      return regex.occursIn(Words.of(text, heap), heap);
    };
  }

  Regex get(long pattern, Heap heap, Options options) {
    return latest.find(pattern, heap).with(options);
  }

  Options options(long flags, Heap heap) {
    return letters.find(flags, heap);
  }

  /** For a function that has no use for the option {@code g}. */
  Regex get(long pattern, Heap heap, long flags, Heap flagsHeap, String function) {
    Options options = options(flags, flagsHeap);
    if (options.has(Options.GLOBAL)) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          function + "() does not support the \"global\" option");
    }
    return get(pattern, heap, options);
  }

  private Compiled compiled(String pattern) {
    if (kept == null) {
      kept = CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(KEPT).softValues().build();
    }
    return kept.asMap().computeIfAbsent(pattern, Compiled::new);
  }
}
