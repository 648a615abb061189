package io.serai.sql.syntax;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement.IndexColumn;
import java.util.List;

/** CREATE INDEX. */
final class IndexParser {
  private IndexParser() {}

  static Statement create(Tokens in) {
    // No build holds up a writer, so the word changes nothing.
    in.accept("concurrently");
    boolean ifNotExists = in.accept("if not exists");
    Name name = !ifNotExists && in.at("on") ? null : in.name();
    in.expect("on");
    in.accept("only");
    QualifiedName relation = in.qualifiedName();
    in.refuse(
        "CREATE INDEX …", "using hash", "using gist", "using spgist", "using gin", "using brin");
    if (in.accept("using") && !in.accept("btree")) {
      throw SqlState.UNDEFINED_OBJECT.error("access method \"" + in.name() + "\" does not exist");
    }
    List<IndexColumn> columns = in.listInParentheses(IndexParser::column);
    in.refuse("CREATE INDEX …", "include", "nulls", "with", "tablespace", "where");
    return new Statement.CreateIndex(name, ifNotExists, relation, columns);
  }

  private static IndexColumn column(Tokens in) {
    if (in.at("(") || in.peek(1).is("(")) {
      throw in.unsupported("an index on an expression")
          .hint("Compute the expression in a materialized view, and index that.");
    }
    Name name = in.name();
    in.refuse("an index with", "collate");
    if (in.peek().namesColumn() && !in.at("nulls")) {
      throw in.unsupported("an index with an operator class");
    }
    boolean descending = in.acceptAny("asc", "desc").equals("desc");
    return new IndexColumn(name, descending, QueryParser.nullsFirst(in, descending));
  }
}
