package io.serai.sql.syntax;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Finds the parser of a statement by its first word. */
final class StatementParser {
  private static final Map<String, Function<Tokens, Statement>> BY_FIRST_WORD =
      Map.ofEntries(
          entry("create", CreateParser::create),
          entry("alter", AlterParser::alter),
          entry("drop", AlterParser::drop),
          entry("truncate", AlterParser::truncate),
          entry("lock", TableParser::lock),
          entry("retry", TableParser::retry),
          entry("begin", TransactionParser::begin),
          entry("start", TransactionParser::start),
          entry("commit", TransactionParser::commit),
          entry("end", TransactionParser::commit),
          entry("rollback", TransactionParser::rollback),
          entry("abort", TransactionParser::rollback),
          entry("set", SettingParser::set),
          entry("reset", SettingParser::reset),
          entry("discard", SettingParser::discard),
          entry("deallocate", SettingParser::deallocate),
          entry("copy", CopyParser::copy),
          entry("subscribe", CopyParser::subscribe),
          entry("declare", CursorParser::declare),
          entry("fetch", in -> CursorParser.fetch(in, false)),
          entry("move", in -> CursorParser.fetch(in, true)),
          entry("close", CursorParser::close),
          entry("prepare", CursorParser::prepare),
          entry("execute", CursorParser::execute),
          entry("show", InspectionParser::show),
          entry("explain", ExplainParser::explain),
          entry("export", VaultParser::export),
          entry("resolve", EvolutionParser::resolve),
          entry("purge", EvolutionParser::purge),
          entry("iql", in -> IqlStatement.parse(in, false)),
          entry("advise", StatementParser::advise),
          entry("verify", in -> new Statement.Verify(in.qualifiedName())),
          entry("sync", in -> new Statement.Sync(isAtEnd(in) ? null : in.name())),
          entry("checkpoint", in -> new Statement.Checkpoint()));

  private static final Set<String> UNSUPPORTED =
      Keywords.words(
          """
          analyse analyze call cluster do grant import listen load merge notify
          reassign reindex release revoke savepoint security unlisten vacuum
          """);

  private StatementParser() {}

  static Statement statement(Tokens in) {
    String word = in.peek().keyword();
    Function<Tokens, Statement> parser = BY_FIRST_WORD.get(word);
    Statement repository = RepositoryParser.statement(in);
    if (repository != null) {
      return repository;
    }
    if (parser != null) {
      in.take();
      return parser.apply(in);
    }
    if (word.equals("refresh")) {
      throw in.unsupported("REFRESH MATERIALIZED VIEW")
          .hint(
              "Views keep themselves fresh. SYNC waits until they have caught up with the sources.");
    }
    if (UNSUPPORTED.contains(word)) {
      in.refuse("", word);
    }
    return ChangeParser.queryOrChange(in);
  }

  private static Statement advise(Tokens in) {
    in.expect("startable");
    in.expect("from");
    return new Statement.AdviseStartable(in.qualifiedName());
  }

  static boolean isAtEnd(Tokens in) {
    return in.at(";") || in.at(Token.Kind.END);
  }
}
