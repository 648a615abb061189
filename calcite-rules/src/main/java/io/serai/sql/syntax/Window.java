package io.serai.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The window of an OVER or WINDOW clause.
 *
 * @param base the named window that it starts from
 * @param position of its parenthesis, or of the name that it merely is
 */
public record Window(
    @Nullable Name base,
    List<Expression> partitionBy,
    List<Query.SortItem> orderBy,
    @Nullable Frame frame,
    int position) {

  /** Whether it is {@code OVER name}, with no parentheses. */
  public boolean isJustAName() {
    return base != null && base.position() == position;
  }

  /** One entry of a WINDOW clause. */
  public record Definition(Name name, Window window) {}

  /** The rows around the current one that an aggregate sees. */
  public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {}

  /** What a frame's offsets count. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** One end of a frame. PRECEDING or FOLLOWING with no offset is unbounded. */
  public record Bound(Side side, @Nullable Expression offset, int position) {}

  /** Where an end of a frame lies. */
  public enum Side {
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING
  }

  /** What EXCLUDE leaves out of a frame. */
  public enum Exclusion {
    CURRENT_ROW,
    GROUP,
    TIES,
    NO_OTHERS
  }
}
