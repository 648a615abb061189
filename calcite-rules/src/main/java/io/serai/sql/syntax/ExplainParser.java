package io.serai.sql.syntax;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** EXPLAIN. Of its options only ANALYZE makes a difference. */
final class ExplainParser {
  private static final Set<String> SWITCHES =
      Keywords.words("analyze analyse verbose costs settings buffers wal timing summary");

  private ExplainParser() {}

  static Statement explain(Tokens in) {
    if (in.accept("maintenance")) {
      return maintenance(in);
    }
    if (in.accept("change")) {
      return EvolutionParser.explain(in);
    }
    if (in.accept("create vault")) {
      return new VaultStatement.ExplainCreate(VaultParser.create(in, in.accept("if not exists")));
    }
    if (in.accept("iql")) {
      return IqlStatement.parse(in, true);
    }
    boolean analyze = false;
    if (in.at("(") && !QueryParser.isAtSubquery(in)) {
      in.take();
      do {
        analyze = option(in, analyze);
      } while (in.accept(","));
      in.expect(")");
    } else {
      analyze = !in.acceptAny("analyze", "analyse").isEmpty();
      in.accept("verbose");
    }
    in.refuse("EXPLAIN", "create", "merge");
    return new Statement.Explain(
        in.accept("execute") ? CursorParser.execute(in) : ChangeParser.queryOrChange(in), analyze);
  }

  private static Statement maintenance(Tokens in) {
    if (in.at("create")) {
      int start = in.position();
      if (StatementParser.statement(in) instanceof Statement.CreateMaterializedView create) {
        return new Statement.ExplainNewView(create.query(), create);
      }
      throw Lexer.error("only a materialized view has a maintenance plan", start);
    }
    return Stream.of("select", "with", "table", "values (", "(").anyMatch(in::at)
        ? new Statement.ExplainNewView(in.written(QueryParser::query), null)
        : new Statement.ExplainMaintenance(in.qualifiedName());
  }

  /** Reads one option, and tells whether ANALYZE is on after it. */
  private static boolean option(Tokens in, boolean analyze) {
    Name name = in.label();
    if (name.text().equals("format")) {
      in.refuse("EXPLAIN in the format", "json", "xml", "yaml");
      in.expect("text");
      return analyze;
    }
    if (!SWITCHES.contains(name.text())) {
      throw Lexer.error("unrecognized EXPLAIN option \"" + name + "\"", name.position());
    }
    String value = in.at(",") || in.at(")") ? "on" : in.take().text().toLowerCase(Locale.ROOT);
    if (!value.matches("true|on|1|false|off|0")) {
      throw Lexer.error(name + " requires a Boolean value", name.position());
    }
    return name.text().startsWith("analy") ? value.matches("true|on|1") : analyze;
  }
}
