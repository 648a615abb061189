package io.serai.warehouse.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Written;
import io.serai.warehouse.ParsedStatement;
import io.serai.warehouse.statement.Statements;
import java.util.ArrayList;
import java.util.List;

/**
 * Parses messages and finds their handlers. A short text that comes again gives the same parsed
 * statements, so the plans that were made for them are found again too.
 */
final class StatementParser {
  private static final int MAX_CACHED_LENGTH = 8192;
  private static final long MAX_CACHED_CHARACTERS = 1 << 20;

  private final Statements statements;
  private final Cache<String, List<ParsedStatement>> recent =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CACHED_CHARACTERS)
          .<String, List<ParsedStatement>>weigher((text, parsed) -> text.length())
          .executor(Runnable::run)
          .build();

  /** A statement's text, tree and handler. */
  record Parsed(String text, Statements.Command<?> command) implements ParsedStatement {
    /** Leaves out the text, which may hold secrets. */
    @Override
    public String toString() {
      return command.statement().getClass().getSimpleName();
    }
  }

  StatementParser(Statements statements) {
    this.statements = statements;
  }

  List<ParsedStatement> parse(String sql) {
    boolean keep = sql.length() <= MAX_CACHED_LENGTH;
    List<ParsedStatement> known = keep ? recent.getIfPresent(sql) : null;
    if (known != null) {
      return known;
    }
    List<ParsedStatement> parsed = new ArrayList<>();
    for (Written<Statement> statement : Parser.statements(sql)) {
      parsed.add(new Parsed(statement.text(), statements.find(statement.tree())));
      // Definitions seldom come again, and may hold secrets.
      keep &= !(statement.tree() instanceof Statement.Definition);
    }
    List<ParsedStatement> result = List.copyOf(parsed);
    if (keep) {
      recent.put(sql, result);
    }
    return result;
  }
}
