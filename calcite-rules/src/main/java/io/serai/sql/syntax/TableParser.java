package io.serai.sql.syntax;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement.ColumnDefinition;
import io.serai.sql.syntax.Statement.PrimaryKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE, with its columns and constraints. */
final class TableParser {
  private static final String[] UNSUPPORTED_CLAUSES = {
    "inherits", "partition by", "partition of", "of", "using", "with", "on commit", "tablespace"
  };

  private final Tokens in;
  private final QualifiedName table;
  private final List<ColumnDefinition> columns = new ArrayList<>();
  private @Nullable PrimaryKey key;

  private TableParser(Tokens in, QualifiedName table) {
    this.in = in;
    this.table = table;
  }

  static Statement create(Tokens in, boolean ifNotExists) {
    QualifiedName name = in.qualifiedName();
    in.refuse("CREATE TABLE …", UNSUPPORTED_CLAUSES);
    if (in.at("(") && !in.afterParentheses(0).is("as")) {
      return new TableParser(in, name).definition(ifNotExists);
    }
    List<Name> columns = in.optionalNames();
    in.expect("as");
    Query query = QueryParser.query(in);
    boolean withData = !in.acceptAny("with data", "with no data").equals("with no data");
    return new Statement.CreateTableAs(name, ifNotExists, columns, query, withData);
  }

  private Statement definition(boolean ifNotExists) {
    in.expect("(");
    if (!in.at(")")) {
      do {
        readElement();
      } while (in.accept(","));
    }
    in.expect(")");
    in.refuse("CREATE TABLE …", UNSUPPORTED_CLAUSES);
    return new Statement.CreateTable(table, ifNotExists, columns, key);
  }

  private void readElement() {
    int start = in.position();
    Name constraint = in.accept("constraint") ? in.name() : null;
    in.refuse("the constraint", "unique", "check", "foreign key", "exclude using");
    in.refuse("CREATE TABLE …", "like");
    if (constraint == null && !in.at("primary")) {
      columns.add(column());
      return;
    }
    in.expect("primary key");
    setKey(new PrimaryKey(constraint, in.listInParentheses(Tokens::name), start));
  }

  private ColumnDefinition column() {
    Name name = in.name();
    TypeName type = TypeParser.type(in);
    String nullability = "";
    Written<Expression> defaultValue = null;
    while (!in.at(",") && !in.at(")")) {
      int start = in.position();
      Name constraint = in.accept("constraint") ? in.name() : null;
      in.refuse("the constraint", "unique", "check", "references");
      in.refuse("a column's", "generated", "collate", "compression");
      String clause = in.expectAny("not null", "null", "default", "primary key");
      if (clause.equals("primary key")) {
        setKey(new PrimaryKey(constraint, List.of(name), start));
      } else if (clause.equals("default")) {
        if (defaultValue != null) {
          throw conflict("multiple default values specified", name, start);
        }
        defaultValue = in.written(ExpressionParser::restricted);
      } else {
        if (!nullability.isEmpty() && !nullability.equals(clause)) {
          throw conflict("conflicting NULL/NOT NULL declarations", name, start);
        }
        nullability = clause;
      }
    }
    return new ColumnDefinition(name, type, nullability.equals("not null"), defaultValue);
  }

  private void setKey(PrimaryKey given) {
    if (key != null) {
      throw SqlState.INVALID_TABLE_DEFINITION
          .error("multiple primary keys for table \"" + table.name() + "\" are not allowed")
          .at(given.position());
    }
    key = given;
    in.refuse(
        "PRIMARY KEY …", "include", "with", "using index", "deferrable", "initially deferred");
    in.accept("not deferrable");
    in.accept("initially immediate");
  }

  private SeraiException conflict(String problem, Name column, int position) {
    return Lexer.error(
        "%s for column \"%s\" of table \"%s\"".formatted(problem, column, table.name()), position);
  }
}
