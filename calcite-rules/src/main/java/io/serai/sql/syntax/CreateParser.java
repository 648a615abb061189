package io.serai.sql.syntax;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.sql.syntax.Statement.Option;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** CREATE of schemas, views and sources. */
final class CreateParser {
  private CreateParser() {}

  static Statement create(Tokens in) {
    if (in.accept("or replace")) {
      in.refuse(
          "CREATE OR REPLACE", "table", "index", "schema", "source", "sink", "vault", "pathway");
      return switch (ObjectKinds.read(in, "CREATE OR REPLACE")) {
        case VIEW -> view(in, true);
        case STARTABLE -> startable(in, true, false);
        default -> materializedView(in, true, false);
      };
    }
    if (in.accept("type")) {
      return EnumParser.create(in);
    }
    ObjectKind kind = ObjectKinds.read(in, "CREATE");
    boolean ifNotExists =
        kind != ObjectKind.VIEW && kind != ObjectKind.INDEX && in.accept("if not exists");
    return switch (kind) {
      case TABLE -> TableParser.create(in, ifNotExists);
      case VIEW -> view(in, false);
      case MATERIALIZED_VIEW -> materializedView(in, false, ifNotExists);
      case STARTABLE -> startable(in, false, ifNotExists);
      case INDEX -> IndexParser.create(in);
      case SCHEMA -> schema(in, ifNotExists);
      case SOURCE -> source(in, ifNotExists);
      case VAULT -> VaultParser.create(in, ifNotExists);
      case SINK -> SinkParser.create(in, ifNotExists);
      case PATHWAY -> PathwayParser.create(in, ifNotExists);
    };
  }

  /** {@code (name = value, …)}. */
  static List<Option> options(Tokens in) {
    List<Option> options = in.listInParentheses(CreateParser::option);
    Set<String> seen = new HashSet<>();
    for (Option option : options) {
      if (!seen.add(option.name().text())) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error("parameter \"" + option.name() + "\" specified more than once")
            .at(option.name().position());
      }
    }
    return options;
  }

  private static Option option(Tokens in) {
    Name name = in.label();
    in.expect("=");
    return new Option(name, SettingParser.value(in));
  }

  private static Statement view(Tokens in, boolean orReplace) {
    QualifiedName name = in.qualifiedName();
    List<Name> columns = in.optionalNames();
    in.refuse(
        "CREATE VIEW …",
        "with ( check_option",
        "with ( security_barrier",
        "with ( security_invoker");
    List<Option> options = in.accept("with") ? options(in) : List.of();
    in.expect("as");
    Written<Query> query = in.written(QueryParser::query);
    in.refuse("", "with check option", "with local check option", "with cascaded check option");
    return new Statement.CreateView(name, orReplace, columns, options, query);
  }

  private static Statement materializedView(Tokens in, boolean orReplace, boolean ifNotExists) {
    QualifiedName name = in.qualifiedName();
    List<Name> columns = in.optionalNames();
    List<Option> options = in.accept("with") ? options(in) : List.of();
    in.refuse("CREATE MATERIALIZED VIEW …", "using", "tablespace");
    in.expect("as");
    Written<Query> query = in.written(QueryParser::query);
    in.refuse("CREATE MATERIALIZED VIEW …", "with no data");
    in.accept("with data");
    return new Statement.CreateMaterializedView(
        name, orReplace, ifNotExists, columns, options, query);
  }

  private static Statement startable(Tokens in, boolean orReplace, boolean ifNotExists) {
    QualifiedName name = in.qualifiedName();
    in.expect("from");
    QualifiedName fact = in.qualifiedName();
    List<Option> options = in.accept("with") ? options(in) : List.of();
    return new Statement.CreateStartable(name, orReplace, ifNotExists, fact, options);
  }

  private static Statement schema(Tokens in, boolean ifNotExists) {
    in.refuse("CREATE SCHEMA", "authorization");
    Name name = in.name();
    in.refuse("CREATE SCHEMA …", "authorization", "create", "grant");
    return new Statement.CreateSchema(name, ifNotExists);
  }

  private static Statement source(Tokens in, boolean ifNotExists) {
    Name name = in.name();
    in.expect("type");
    Name type = in.label();
    List<Option> options = in.accept("with") ? options(in) : List.of();
    return new Statement.CreateSource(name, ifNotExists, type, options);
  }
}
