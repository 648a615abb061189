package io.serai.sql.syntax;

import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.sql.syntax.TableAction.DropBehavior;
import java.util.List;

/** The actions of ALTER TABLE, VIEW and MATERIALIZED VIEW. */
final class AlterTableParser {
  private static final String[] UNSUPPORTED_ACTIONS =
      """
      alter constraint,attach partition,cluster on,depends on,detach partition,disable,enable,\
      force,inherit,no inherit,no,not of,of,owner to,replica identity,set access method,\
      set logged,set tablespace,set unlogged,set without"""
          .split(",", -1);

  private AlterTableParser() {}

  static Statement alter(Tokens in, ObjectKind kind, QualifiedName name, boolean ifExists) {
    List<TableAction> actions;
    if (in.accept("rename")) {
      actions = List.of(rename(in));
    } else if (in.accept("set schema")) {
      actions = List.of(new TableAction.SetSchema(in.name()));
    } else {
      actions = in.list(unused -> action(in, kind, name));
    }
    return new TableStatement.AlterTable(kind, name, ifExists, actions);
  }

  private static TableAction rename(Tokens in) {
    if (in.accept("to")) {
      return new TableAction.RenameTo(in.name());
    }
    boolean isConstraint = in.acceptAny("column", "constraint").equals("constraint");
    Name name = in.name();
    in.expect("to");
    return isConstraint
        ? new TableAction.RenameConstraint(name, in.name())
        : new TableAction.RenameColumn(name, in.name());
  }

  private static TableAction action(Tokens in, ObjectKind kind, QualifiedName table) {
    in.refuse("ALTER " + kind.sql() + " …", UNSUPPORTED_ACTIONS);
    if (kind != ObjectKind.TABLE && kind != ObjectKind.STARTABLE) {
      in.refuse("ALTER " + kind.sql() + " …", "set (", "reset");
    }
    if (in.at("set (") && in.accept("set")) {
      return new TableAction.SetOptions(CreateParser.options(in), List.of());
    }
    if (in.accept("reset")) {
      return new TableAction.SetOptions(List.of(), in.listInParentheses(Tokens::label));
    }
    return switch (in.expectAny("add", "drop constraint", "drop", "alter", "validate constraint")) {
      case "add" -> add(in, table);
      case "drop constraint" -> {
        boolean ifExists = in.accept("if exists");
        yield new TableAction.DropConstraint(in.name(), ifExists, behavior(in));
      }
      case "drop" -> {
        in.accept("column");
        boolean ifExists = in.accept("if exists");
        yield new TableAction.DropColumn(in.name(), ifExists, behavior(in));
      }
      case "alter" -> {
        in.accept("column");
        yield alterColumn(in, in.name());
      }
      default -> new TableAction.ValidateConstraint(in.name());
    };
  }

  private static TableAction add(Tokens in, QualifiedName table) {
    if (ConstraintParser.isAtConstraint(in)) {
      return ConstraintParser.ofTable(in);
    }
    in.accept("column");
    return ColumnParser.column(in, table, in.accept("if not exists"));
  }

  private static TableAction alterColumn(Tokens in, Name column) {
    in.refuse(
        "ALTER COLUMN …", "set statistics", "set storage", "set compression", "set (", "reset");
    return switch (in.acceptAny(
        "type", "set data type", "set not null", "set default", "add generated", "drop")) {
      case "type", "set data type" -> {
        TypeName type = TypeParser.type(in);
        in.refuse("a column's", "collate");
        yield new TableAction.SetType(column, type, ExpressionParser.after(in, "using"));
      }
      case "set not null" -> new TableAction.SetNotNull(column, true);
      case "set default" ->
          new TableAction.SetDefault(column, in.written(ExpressionParser::expression));
      case "add generated" -> new TableAction.AddIdentity(column, IdentityParser.identity(in));
      case "drop" -> dropFromColumn(in, column);
      default -> IdentityParser.change(in, column);
    };
  }

  private static TableAction dropFromColumn(Tokens in, Name column) {
    return switch (in.expectAny("not null", "default", "identity", "expression")) {
      case "not null" -> new TableAction.SetNotNull(column, false);
      case "default" -> new TableAction.SetDefault(column, null);
      case "identity" -> new TableAction.DropIdentity(column, in.accept("if exists"));
      default -> new TableAction.DropExpression(column, in.accept("if exists"));
    };
  }

  private static DropBehavior behavior(Tokens in) {
    return switch (in.acceptAny("cascade", "restrict")) {
      case "cascade" -> DropBehavior.CASCADE;
      case "restrict" -> DropBehavior.RESTRICT;
      default -> DropBehavior.UNSTATED;
    };
  }
}
