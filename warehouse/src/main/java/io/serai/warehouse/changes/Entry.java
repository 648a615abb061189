package io.serai.warehouse.changes;

import io.serai.catalog.Catalog;
import io.serai.catalog.Namespace;
import io.serai.catalog.Source;
import io.serai.catalog.repository.Alteration;
import io.serai.catalog.repository.SchemaChange;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row of {@code repository.schema_change} while its consequences are being gathered. */
final class Entry {
  /** One statement may be a whole script, and each of its changes repeats it. */
  private static final int LONGEST_STATEMENT = 10_000;

  private final long id;
  private final Alteration what;
  private final @Nullable String schema;
  private final @Nullable Long source;
  private final String statement;
  private final Map<String, String> views = new HashMap<>();
  private @Nullable String steps;
  private @Nullable String archive;
  private @Nullable Long resolves;

  /** The schema is null if the table went in an earlier transaction. */
  Entry(
      long id, Alteration what, @Nullable String schema, @Nullable Long source, String statement) {
    this.id = id;
    this.what = what;
    this.schema = schema;
    this.source = source;
    this.statement = abridged(statement);
  }

  long id() {
    return id;
  }

  Alteration what() {
    return what;
  }

  @Nullable Long source() {
    return source;
  }

  void noteView(String view, String effect) {
    views.put(view, effect);
  }

  void noteSteps(String text) {
    steps = text.isEmpty() ? null : text;
  }

  void noteArchive(String where) {
    archive = where;
  }

  void noteResolves(long change) {
    resolves = change;
  }

  SchemaChange finished(Instant time, Catalog catalog) {
    Source origin = source == null ? null : catalog.source(source);
    Namespace namespace = schema == null ? null : catalog.schema(schema);
    return new SchemaChange(
        id,
        time,
        origin == null ? null : origin.name(),
        what,
        statement.isEmpty() ? null : statement,
        steps,
        namespace == null ? null : namespace.version(),
        views,
        archive,
        resolves);
  }

  private static String abridged(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_STATEMENT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_STATEMENT)) + "…";
  }
}
