package io.serai.sql.planner.share;

import io.serai.sql.plan.JoinShape;
import io.serai.sql.plan.JoinShape.Field;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one view needs of a join that others might share.
 *
 * @param load the share of the relations' rows that its own filters let through
 * @param isShared whether it was planned as a part of the shared join
 * @param brought the columns of the whole join, if this view brings one in
 */
public record JoinUse(
    JoinShape shape,
    Set<Field> columns,
    double load,
    boolean isShared,
    @Nullable Set<Field> brought) {}
