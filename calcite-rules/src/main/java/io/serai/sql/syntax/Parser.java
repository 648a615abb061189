package io.serai.sql.syntax;

import io.serai.core.error.SeraiException;
import java.util.List;

/** Reads PostgreSQL's dialect of SQL. Errors carry the position of their cause. */
public final class Parser {
  private Parser() {}

  /** The statements of a message, each with its own text. Empty ones are left out. */
  public static List<Written<Statement>> statements(String sql) {
    throw SeraiException.unsupported("parsing");
  }

  /** A text that is one query, such as a stored view's. */
  public static Query query(String sql) {
    throw SeraiException.unsupported("parsing");
  }

  /** A text that is one expression, such as a column's default. */
  public static Expression expression(String sql) {
    throw SeraiException.unsupported("parsing");
  }

  /** A text that is one name, such as {@code shop."Order"}. */
  public static QualifiedName name(String sql) {
    throw SeraiException.unsupported("parsing");
  }
}
