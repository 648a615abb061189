package io.serai.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One or more identifiers joined by dots. */
public record QualifiedName(List<String> parts, Span span) {
  /** The schema of PostgreSQL's own functions and types. */
  public static final String CATALOG_SCHEMA = "pg_catalog";

  /** The function or type that a keyword stands for. */
  static QualifiedName builtIn(String name, Span keyword) {
    return new QualifiedName(List.of(CATALOG_SCHEMA, name), keyword);
  }

  /** The last part. */
  public String name() {
    return parts.get(parts.size() - 1);
  }

  /** The part before the last: for a relation, its schema. */
  public @Nullable String schema() {
    return parts.size() < 2 ? null : parts.get(parts.size() - 2);
  }

  public int position() {
    return span.start();
  }

  /** The name as error messages give it, without quotes. */
  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
