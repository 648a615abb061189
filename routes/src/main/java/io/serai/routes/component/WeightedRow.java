package io.serai.routes.component;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One change of a view or a table. An update is two of them.
 *
 * @param weight how many copies of the row came or, if it is negative, went
 */
public record WeightedRow(long weight, Map<String, @Nullable Object> row) {}
