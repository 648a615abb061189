package io.serai.warehouse.sink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.Sink;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.sink.SinkConnector;
import io.serai.core.sink.SinkSettings;
import io.serai.core.sink.SinkType;
import io.serai.core.value.Durations;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.source.SourceOptions;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A sink's options: those that the warehouse reads itself, and those of its type. */
final class SinkOptions {
  private static final String KEY = "key";
  private static final String INTERVAL = "interval";
  static final Set<String> OWN = Set.of(KEY, INTERVAL);

  private static final Duration LONGEST_INTERVAL = Duration.ofDays(31);
  private static final Map<String, SinkType> TYPES = new TreeMap<>();

  static {
    ServiceLoader.load(SinkType.class, SinkType.class.getClassLoader())
        .forEach(type -> TYPES.put(type.name(), type));
  }

  private SinkOptions() {}

  static SinkType type(String name) {
    SinkType type = TYPES.get(name);
    if (type == null) {
      throw SqlState.UNDEFINED_OBJECT
          .error("sink type \"" + name + "\" does not exist")
          .hint(
              TYPES.isEmpty()
                  ? "Put serai-routes on the class path."
                  : "The types are: " + String.join(", ", TYPES.keySet()) + ".");
    }
    return type;
  }

  /** The sink with these options set, and its others as they were. */
  static Sink set(Sink sink, List<Statement.Option> given, Catalog catalog) {
    Map<String, String> options = new LinkedHashMap<>(sink.options());
    Relation view = requireNonNull(catalog.relation(sink.view()));
    for (Statement.Option option : given) {
      String name = option.name().text();
      boolean listsColumns = type(sink.type()).columnOptions().contains(name);
      options.put(
          name,
          listsColumns ? Joiner.on(' ').join(numbers(name, option.value(), view)) : option.value());
    }
    String key = options.remove(KEY);
    Sink changed = sink.withOptions(options, key == null ? sink.key() : numbers(KEY, key, view));
    interval(changed);
    return changed;
  }

  /** The sink as the catalog keeps it. */
  static Sink stored(Sink sink) {
    Set<String> passing = type(sink.type()).passingOptions();
    return sink.withOptions(
        Maps.filterKeys(sink.options(), name -> !passing.contains(name)), sink.key());
  }

  /** Throws if the type is unknown, or an option is wrong. */
  static SinkConnector connector(Sink sink, Engine engine) {
    Map<String, String> options =
        SourceOptions.withVariables(Maps.filterKeys(sink.options(), it -> !it.equals(INTERVAL)));
    return type(sink.type())
        .connector(
            new SinkSettings(
                sink.name(),
                sink.identity(),
                options,
                engine.folder(),
                engine.store().work(),
                engine.store().term()));
  }

  /** The least time from one delivery to the next. */
  static Duration interval(Sink sink) {
    String text = sink.options().getOrDefault(INTERVAL, "0");
    SeraiException invalid =
        SqlState.INVALID_PARAMETER_VALUE
            .error("invalid value for option interval: \"" + text + '"')
            .hint("Give a length of time from 0 to 31 days, such as '5 s'.");
    Duration interval;
    try {
      interval = Durations.parse(text);
    } catch (SeraiException | ArithmeticException malformed) {
      throw invalid.causedBy(malformed);
    }
    if (interval.isNegative() || interval.compareTo(LONGEST_INTERVAL) > 0) {
      throw invalid;
    }
    return interval;
  }

  /** The options as they may be shown. Without the sink's type, any may be a secret. */
  static Map<String, String> shown(Sink sink, Relation view) {
    SinkType type = TYPES.get(sink.type());
    Map<String, String> shown = new LinkedHashMap<>(sink.options());
    shown.replaceAll(
        (option, value) -> {
          if (option.equals(INTERVAL) || SourceOptions.isVariable(value)) {
            return value;
          }
          if (type != null && type.columnOptions().contains(option)) {
            return names(SinkSettings.numbersIn(value), view);
          }
          return type == null ? SourceOptions.MASK : type.redact(option, value);
        });
    if (sink.key() != null) {
      shown.put(KEY, names(sink.key(), view));
    }
    return shown;
  }

  private static String names(List<Integer> numbers, Relation view) {
    return numbers.stream()
        .flatMap(number -> Stream.ofNullable(view.numbered(number)))
        .map(column -> Quoting.name(column.name()))
        .collect(joining(", "));
  }

  private static List<Integer> numbers(String option, String list, Relation view) {
    Set<Integer> numbers = new LinkedHashSet<>();
    for (String name : list.isBlank() ? List.<String>of() : Parser.names(list)) {
      Attribute column = view.named(name);
      if (column == null) {
        throw SqlState.UNDEFINED_COLUMN.error(
            "column \"%s\" named in %s does not exist in \"%s\""
                .formatted(name, option, view.qualifiedName()));
      }
      numbers.add(column.number());
    }
    return List.copyOf(numbers);
  }
}
