package io.serai.warehouse.statement;

import io.serai.core.type.Type;
import io.serai.warehouse.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a statement.
 *
 * @param parameterTypes of the parameters that it uses
 * @param columns null if it returns no rows
 */
public record Description(List<Type> parameterTypes, @Nullable List<ResultColumn> columns) {}
