package io.serai.sql.syntax;

import java.util.List;

/**
 * An item of a list within an option's text: {@code name [(column, …)] [AS alias]}.
 *
 * @param alias empty if it has none
 */
public record OptionItem(QualifiedName name, List<String> columns, String alias) {}
