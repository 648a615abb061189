package io.serai.sql.plan;

import io.serai.core.type.Type;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One function over a window.
 *
 * @param aggregate null unless the function is {@link Function#AGGREGATE}
 * @param arguments positions in the input, in SQL's order. That of {@code ntile} is a constant.
 * @param frame {@link Frame#PARTITION} for a function that takes no notice of frames
 */
public record WindowCall(
    Function function,
    AggregateCall.@Nullable Function aggregate,
    List<Integer> arguments,
    Frame frame,
    Type type) {

  /** SQL's window functions, by their names. */
  public enum Function {
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    PERCENT_RANK,
    CUME_DIST,
    NTILE,
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    NTH_VALUE,
    AGGREGATE;

    public boolean hasFrame() {
      return switch (this) {
        case FIRST_VALUE, LAST_VALUE, NTH_VALUE, AGGREGATE -> true;
        default -> false;
      };
    }

    /** Whether it numbers rows from the start, so that later rows make no difference. */
    public boolean isRank() {
      return this == ROW_NUMBER || this == RANK || this == DENSE_RANK;
    }
  }

  /** Whether two copies of one row may get different results. */
  public boolean tellsCopiesApart() {
    return switch (function) {
      case ROW_NUMBER, NTILE, LAG, LEAD -> true;
      default -> !frame.isSharedByPeers();
    };
  }

  /** Whether it matters which rows are peers. */
  public boolean seesPeers() {
    return switch (function) {
      case RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> true;
      default -> frame.seesPeers();
    };
  }

  /** Whether the order among peers makes a difference. */
  public boolean seesOrderOfPeers() {
    return tellsCopiesApart()
        || (aggregate == null ? function.hasFrame() : aggregate.followsOrder());
  }

  public boolean countsGroups() {
    return function == Function.DENSE_RANK || frame.countsGroups();
  }

  /** All the columns that it reads. */
  public List<Integer> columns() {
    return Stream.concat(arguments.stream(), frame.columns().stream()).toList();
  }

  /** The same call over columns at other positions. */
  public WindowCall moved(IntUnaryOperator positions) {
    List<Integer> others = arguments.stream().map(positions::applyAsInt).toList();
    return new WindowCall(function, aggregate, others, frame.moved(positions), type);
  }
}
