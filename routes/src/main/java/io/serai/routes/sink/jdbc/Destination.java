package io.serai.routes.sink.jdbc;

import io.serai.core.sink.SinkSettings;
import io.serai.routes.database.Database;
import io.serai.routes.database.Succession;
import io.serai.routes.option.Options;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a JDBC sink's options say.
 *
 * @param schema null for the connection's own
 * @param replaces whether the sink may destroy what the table holds now
 */
record Destination(
    SinkSettings settings,
    Database database,
    @Nullable String schema,
    String table,
    boolean replaces) {

  private enum Existing {
    REFUSE,
    REPLACE
  }

  static Destination of(SinkSettings settings) {
    Options options =
        new Options("a jdbc sink", settings.options())
            .only(
                List.of(
                    "url",
                    "username",
                    "password",
                    "schema",
                    "table",
                    "existing",
                    "key",
                    "interval"));
    String schema = options.text("schema").orElse(null);
    String table = options.required("table");
    int dot = table.indexOf('.');
    if (schema == null && dot > 0) {
      schema = table.substring(0, dot);
      table = table.substring(dot + 1);
    }
    if (table.isEmpty() || table.equalsIgnoreCase(Claims.TABLE)) {
      throw options.invalidValue("table");
    }
    return new Destination(
        settings,
        Database.of(
            settings.toString(),
            options,
            settings.folder(),
            new Succession(settings.identity(), settings.term())),
        schema,
        table,
        options.choice("existing", Existing.REFUSE) == Existing.REPLACE);
  }
}
