package io.serai.modeling.vault.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import io.serai.catalog.vault.Blueprint;
import io.serai.catalog.vault.Vault;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Quoting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Camel routes that load a vault's tables in PostgreSQL, in the YAML DSL. */
final class Routes {
  static final List<String> OPTIONS =
      List.of("schema", "id", "url", "username", "password", "page_rows");

  private static final Pattern BLANK = Pattern.compile("<([A-Z_]+)>");
  private static final String VARIABLE = "\\{\\{env:\\w+}}";

  private Routes() {}

  static String of(Blueprint blueprint, ExportOptions options) {
    Vault vault = blueprint.vault();
    String id = id(vault, options);
    int pageRows = options.number("page_rows", 1_000_000, 10_000);
    String block = template("table.yaml");
    List<String> sizes = new ArrayList<>();
    StringBuilder tables = new StringBuilder();
    for (OutsideTable table :
        OutsideTable.of(blueprint, new PostgresDialect(), options.schema(vault.name())).values()) {
      LoadQueries queries = new LoadQueries(table);
      tables.append(
          fill(
              block,
              Map.of(
                  "ID",
                  id,
                  "NUMBER",
                  Integer.toString(sizes.size()),
                  "INSIDE",
                  constant(queries.inside()),
                  "INSIDE_KEY",
                  constant(queries.insideKey()),
                  "CELLS",
                  constant(queries.cells()),
                  "OUTSIDE",
                  constant(table.sql()),
                  "OUTSIDE_KEY",
                  constant(table.list(table.hashKey())),
                  "WRITE",
                  constant(queries.write()))));
      sizes.add(queries.census(sizes.size()));
    }
    return fill(
        template("routes.yaml"),
        Map.of(
            "ID",
            id,
            "URL",
            quoted(url(options)),
            "USERNAME",
            quoted(options.text("username", "{{env:VAULT_USERNAME}}")),
            "PASSWORD",
            quoted(password(options)),
            "ROWS",
            Integer.toString(pageRows),
            "NEWS",
            constant(news(vault)),
            "CENSUS",
            constant(census(vault, sizes)),
            "TABLES",
            tables.toString().stripTrailing()));
  }

  /** A text that changes when rows have been loaded, and costs little to ask for. */
  private static String news(Vault vault) {
    return """
        SELECT concat_ws('/', max(id), sum(rows_loaded), 'rows', \
        (SELECT version FROM repository.vault WHERE name = %s)) AS news \
        FROM repository.etl_statistics WHERE process_name = %1$s"""
        .formatted(Quoting.string(vault.name()));
  }

  private static String census(Vault vault, List<String> sizes) {
    return """
        SELECT size, coalesce(max(latest) OVER (), $1::timestamptz)::text AS until, \
        EXISTS (SELECT FROM repository.vault WHERE name = %s AND version = %d) AS is_same_model \
        FROM (%s) tables(number, size, latest) ORDER BY number"""
        .formatted(
            Quoting.string(vault.name()), vault.version(), String.join(" UNION ALL ", sizes));
  }

  private static String id(Vault vault, ExportOptions options) {
    String id = options.text("id", "vault-" + vault.name().replaceAll("\\W", "_"));
    if (!id.matches("[A-Za-z][\\w-]*")) {
      throw ExportOptions.invalid("id").hint("Give a letter, then letters, digits, - and _.");
    }
    return id;
  }

  private static String url(ExportOptions options) {
    String url = options.text("url", "{{env:VAULT_URL}}");
    if (url.matches("(?is).*(password|%70|@).*")) {
      throw secret("url");
    }
    if (!url.matches(VARIABLE + "|jdbc:postgresql:.+")) {
      throw ExportOptions.invalid("url").hint("Give jdbc:postgresql://HOST:PORT/DATABASE.");
    }
    return url;
  }

  private static String password(ExportOptions options) {
    String password = options.text("password", "");
    if (password.isEmpty()) {
      return "{{env:VAULT_PASSWORD:}}";
    }
    if (!password.matches(VARIABLE)) {
      throw secret("password");
    }
    return password;
  }

  private static RuntimeException secret(String option) {
    return SqlState.INVALID_PARAMETER_VALUE
        .error("the option " + option + " would put a password in the routes")
        .hint("Name a variable of the server's environment: password = '{{env:NAME}}'.");
  }

  /** Camel would look up a property there, and its escape for that loses backslashes. */
  private static String constant(String text) {
    if (text.contains("{{")) {
      throw SeraiException.unsupported("a route for a name that holds {{")
          .hint("Give the table or the column another name in the vault.");
    }
    return quoted(text);
  }

  private static String quoted(String text) {
    StringBuilder yaml = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            it -> {
              if (it == '"' || it == '\\') {
                yaml.append('\\').appendCodePoint(it);
              } else if ((it >= ' ' && it <= '~') || Character.isLetter(it)) {
                yaml.appendCodePoint(it);
              } else {
                yaml.append("\\U%08X".formatted(it));
              }
            });
    return yaml.append('"').toString();
  }

  private static String fill(String template, Map<String, String> values) {
    return BLANK
        .matcher(template)
        .replaceAll(it -> Matcher.quoteReplacement(requireNonNull(values.get(it.group(1)))));
  }

  private static String template(String name) {
    try {
      return Resources.toString(Resources.getResource(Routes.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
