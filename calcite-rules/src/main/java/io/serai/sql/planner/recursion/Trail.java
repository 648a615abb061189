package io.serai.sql.planner.recursion;

import java.util.List;
import org.apache.calcite.rex.RexNode;

/**
 * The columns that SEARCH and CYCLE add to a recursion.
 *
 * @param first their values over a row of the non-recursive term
 * @param next their values over a derived row, followed by those columns and the depth of its
 *     parent
 * @param conditions on the same, without which nothing is derived
 */
public record Trail(List<RexNode> first, List<RexNode> next, List<RexNode> conditions) {}
