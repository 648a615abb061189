package io.serai.sql.function.time;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Composites;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Evaluator;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Over;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import io.serai.sql.function.Zoned;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** OVERLAPS. A period holds its start and not its end, and either may be written first. */
@Over({Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ})
public final class Periods {
  private Periods() {}

  /** The two periods of a call. */
  public static final class Pair implements Zoned {
    private final Period first;
    private final Period second;

    public Pair(CallSite site) {
      first = new Period(site, 0);
      second = new Period(site, 2);
    }
  }

  /** With one bound NULL, the other is taken as the start, and the end is unknown. */
  private static final class Period {
    private final int position;
    private final @Nullable Evaluator plusLength;
    private long start;
    private long end;
    private boolean hasEnd;

    Period(CallSite site, int position) {
      List<Type> types = site.operand(0).type().members().subList(position, position + 2);
      List<Expr> bounds = List.of(new Expr.Input(0, types.get(0)), new Expr.Input(1, types.get(1)));
      this.position = position;
      this.plusLength =
          types.get(1).kind() == Kind.INTERVAL
              ? new Evaluator(
                  Functions.resolve("+", new ArrayList<>(types)).call(bounds, site.zone()))
              : null;
    }

    /** False if neither bound is known. */
    boolean read(long bounds, Heap heap) {
      boolean hasFirst = !Composites.isNull(bounds, heap, position);
      boolean hasSecond =
          !Composites.isNull(bounds, heap, position + 1) && (hasFirst || plusLength == null);
      long first = Composites.get(bounds, heap, position);
      long second = Composites.get(bounds, heap, position + 1);
      if (hasSecond && plusLength != null) {
        plusLength.run(first, heap, second, heap);
        second = plusLength.word();
      }
      hasEnd = hasFirst && hasSecond;
      start = hasEnd ? Math.min(first, second) : hasFirst ? first : second;
      end = Math.max(first, second);
      return hasFirst || hasSecond;
    }
  }

  @Sql(
      value = {
        "overlaps(T, T, T, T) boolean",
        "overlaps(T, interval, T, T) boolean",
        "overlaps(T, T, T, interval) boolean",
        "overlaps(T, interval, T, interval) boolean"
      },
      strict = false,
      nullable = true,
      canFail = true)
  public static long overlap(long bounds, Heap heap, Pair pair) {
    boolean firstIsKnown = pair.first.read(bounds, heap);
    if (!pair.second.read(bounds, heap) || !firstIsKnown) {
      return Routine.NULL;
    }
    Period earlier = pair.first.start < pair.second.start ? pair.first : pair.second;
    Period later = pair.first.start < pair.second.start ? pair.second : pair.first;
    if (earlier.hasEnd && earlier.start < later.start && later.start < earlier.end) {
      return 1;
    }
    return !earlier.hasEnd || !later.hasEnd ? Routine.NULL : earlier.start == later.start ? 1 : 0;
  }
}
