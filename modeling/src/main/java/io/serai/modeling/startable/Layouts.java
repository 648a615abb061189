package io.serai.modeling.startable;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.serai.catalog.Attribute;
import io.serai.catalog.StarLayout;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads and writes the options that give a Startable's layout. */
final class Layouts {
  static final StarLayout NONE = new StarLayout(List.of(), List.of());

  private static final int MAX_COLUMNS = 32;

  private Layouts() {}

  /** The values by name. Refuses any option but those of the layout and the others given. */
  static Map<String, String> options(List<Statement.Option> given, String... others) {
    List<String> known = Lists.asList(StarLayout.PARTITION, StarLayout.BUCKETS, others);
    Map<String, String> options = new HashMap<>();
    for (Statement.Option option : given) {
      if (!known.contains(option.name().text())) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error("unrecognized parameter \"" + option.name() + "\"")
            .hint("This statement takes " + String.join(", ", known) + ".")
            .at(option.name().position());
      }
      options.put(option.name().text(), option.value());
    }
    return options;
  }

  /** A part that the options leave out stays as it was. */
  static StarLayout given(Map<String, String> options, StarLayout old, List<Attribute> columns) {
    return of(
        names(options, StarLayout.PARTITION, old.partition()),
        names(options, StarLayout.BUCKETS, old.buckets()),
        columns);
  }

  static StarLayout of(List<String> partition, List<String> buckets, List<Attribute> columns) {
    StarLayout layout =
        new StarLayout(
            partition.stream().map(name -> column(name, columns)).toList(),
            buckets.stream().map(name -> column(name, columns)).toList());
    if (layout.order().size() > MAX_COLUMNS) {
      throw SqlState.TOO_MANY_COLUMNS.error(
          "a layout can have at most " + MAX_COLUMNS + " columns");
    }
    Set<Attribute> seen = new HashSet<>();
    for (Attribute column : layout.order()) {
      if (!seen.add(column)) {
        throw SqlState.DUPLICATE_COLUMN
            .error("column \"" + column.name() + "\" appears twice in the layout")
            .hint("Name it once, in the partition or in the buckets.");
      }
    }
    return layout;
  }

  /** As an option gives them. */
  static String text(List<Attribute> columns) {
    return columns.stream().map(it -> Quoting.name(it.name())).collect(joining(", "));
  }

  /** Reads an option's value, whose positions are not those of the statement. */
  static <T> List<T> parsed(String option, String text, Function<String, List<T>> parser) {
    try {
      return text.isBlank() ? List.of() : parser.apply(text);
    } catch (SeraiException malformed) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("invalid value for option \"%s\": %s".formatted(option, text))
          .detail(malformed.problem().message());
    }
  }

  private static List<String> names(Map<String, String> options, String part, List<Attribute> old) {
    return parsed(part, options.getOrDefault(part, text(old)), Parser::names);
  }

  private static Attribute column(String name, List<Attribute> columns) {
    Attribute column = columns.stream().filter(it -> it.name().equals(name)).findAny().orElse(null);
    if (column == null) {
      List<Attribute> prefixed =
          columns.stream().filter(it -> it.name().endsWith("_" + name)).toList();
      throw SqlState.UNDEFINED_COLUMN
          .error("the Startable has no column \"" + name + "\"")
          .hint(
              prefixed.isEmpty()
                  ? "Name columns of the fact or of its dimensions."
                  : "Perhaps you meant " + text(prefixed) + ".");
    }
    if (!column.type().hasOrder()) {
      throw SqlState.UNDEFINED_FUNCTION
          .error("column \"%s\" has type %s, which has no order".formatted(name, column.type()))
          .hint("Leave it out of the layout.");
    }
    return column;
  }
}
