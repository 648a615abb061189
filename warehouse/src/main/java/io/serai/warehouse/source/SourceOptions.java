package io.serai.warehouse.source;

import com.google.common.collect.Maps;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.source.Declaration;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceType;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.archive.Retention;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options of a source or its tables as they are written, as a connector gets them, and as they
 * may be shown.
 */
public final class SourceOptions {
  private static final Pattern VARIABLE = Pattern.compile("\\{\\{env:(\\w+)}}");
  public static final String MASK = "********";

  /** Those that the warehouse reads itself, whatever the type of the source, with their checks. */
  static final Map<String, Consumer<String>> OWN = Map.of(Retention.NAME, Retention::checkOption);

  private SourceOptions() {}

  static Map<String, String> of(List<Statement.Option> options) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Statement.Option option : options) {
      OWN.getOrDefault(option.name().text(), any -> {}).accept(option.value());
      values.put(option.name().text(), option.value());
    }
    Keep.of(values);
    return values;
  }

  /**
   * Those of the connector, with each {@code {{env:NAME}}} replaced. What a variable holds is taken
   * as it is.
   */
  static Map<String, String> resolve(Map<String, String> options) {
    return withVariables(Maps.filterKeys(options, option -> !OWN.containsKey(option)));
  }

  /** A table as its connector gets it. */
  static SourceTable resolve(MirroredTable table) {
    return table.table().mapDeclaration(it -> it.withOptions(withVariables(it.options())));
  }

  /** A connector's description with the stored options, so that no variable's value is stored. */
  static SourceTable asWritten(SourceTable table, @Nullable MirroredTable stored) {
    Declaration written = stored == null ? null : stored.declaration();
    return table.mapDeclaration(
        it -> it.withOptions(written == null ? Map.of() : written.options()));
  }

  public static Map<String, String> withVariables(Map<String, String> options) {
    Map<String, String> resolved = new LinkedHashMap<>();
    options.forEach(
        (option, value) ->
            resolved.put(
                option,
                VARIABLE
                    .matcher(value)
                    .replaceAll(
                        match -> Matcher.quoteReplacement(variable(match.group(1), option)))));
    return resolved;
  }

  /** The name of a variable is no secret. Without the source's type, anything else may be one. */
  public static String shown(Source source, String option, String value) {
    if (isVariable(value)) {
      return value;
    }
    SourceType type = Connectors.findType(source.type());
    return type == null ? MASK : type.redact(option, value);
  }

  public static boolean isVariable(String value) {
    return VARIABLE.matcher(value).matches();
  }

  private static String variable(String name, String option) {
    String value = System.getenv(name);
    if (value == null) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error(
              "option \"%s\" names the environment variable %s, which is not set"
                  .formatted(option, name))
          .hint("Set it in the environment in which Serai starts.");
    }
    return value;
  }
}
