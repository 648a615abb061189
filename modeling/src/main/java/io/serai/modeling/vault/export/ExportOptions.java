package io.serai.modeling.vault.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of one export. No error shows a value, which may be a secret. */
final class ExportOptions {
  private static final int SCHEMA_BYTES = 63;

  private final Map<String, String> values = new HashMap<>();

  ExportOptions(List<Statement.Option> options, List<String> known) {
    for (Statement.Option option : options) {
      String name = option.name().text();
      if (!known.contains(name)) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error("this export has no option \"" + name + '"')
            .hint(known.isEmpty() ? "It has none." : "It has " + String.join(", ", known) + ".")
            .at(option.name().position());
      }
      values.put(name, option.value());
    }
  }

  String text(String name, String otherwise) {
    return values.getOrDefault(name, otherwise);
  }

  int number(String name, int greatest, int otherwise) {
    Integer number = Ints.tryParse(text(name, Integer.toString(otherwise)));
    if (number == null || number < 1 || number > greatest) {
      throw invalid(name).hint("Give a whole number from 1 to " + greatest + ".");
    }
    return number;
  }

  /** Null for the empty name, which stands for the connection's own schema. */
  @Nullable String schema(String otherwise) {
    String schema = text("schema", otherwise);
    if (schema.getBytes(UTF_8).length > SCHEMA_BYTES) {
      throw invalid("schema").hint("A name has at most " + SCHEMA_BYTES + " bytes.");
    }
    return schema.isEmpty() ? null : schema;
  }

  static SeraiException invalid(String name) {
    return SqlState.INVALID_PARAMETER_VALUE.error("invalid value for option " + name);
  }
}
