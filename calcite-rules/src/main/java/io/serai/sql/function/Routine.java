package io.serai.sql.function;

import java.lang.reflect.Method;

/**
 * One overload of a SQL function, operator or cast: a static method that generated code calls.
 *
 * @param name as a user writes it, such as {@code +} or {@code upper}
 * @param canFail whether some arguments make it raise an error
 */
public record Routine(String name, Method method, boolean canFail) {}
