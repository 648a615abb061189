package io.serai.warehouse.session;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.serai.sql.syntax.Expression.Literal;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Stencil;
import io.serai.sql.syntax.Written;
import io.serai.warehouse.ParsedStatement;
import io.serai.warehouse.statement.Statements;
import io.serai.warehouse.statement.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Parses messages and finds their handlers. A short text that comes again gives the same parsed
 * statements, so the plans that were made for them are found again too. One that differs from an
 * earlier one only in the keys that it looks up is not parsed at all.
 */
final class StatementParser {
  private static final int MAX_CACHED_LENGTH = 8192;
  private static final int MAX_CACHED_QUERY_LENGTH = 128 << 10;
  private static final long MAX_CACHED_CHARACTERS = 1 << 20;

  private static final int TEMPLATES = 1024;

  private final Statements statements;

  /** By the hash of their stencils. The latest takes the place. */
  private final AtomicReferenceArray<@Nullable Template> templates =
      new AtomicReferenceArray<>(TEMPLATES);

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

  /** A message of one statement, with so many characters before and after that. */
  private record Template(Stencil stencil, Variants variants, int before, int after) {}

  StatementParser(Statements statements) {
    this.statements = statements;
  }

  List<ParsedStatement> parse(String sql) {
    Template template = sql.length() <= MAX_CACHED_LENGTH ? templates.get(placeOf(sql)) : null;
    List<Literal> constants = template == null ? null : template.stencil.constantsOf(sql);
    if (template == null || constants == null) {
      return parseWhole(sql);
    }
    return List.of(
        new Parsed(
            sql.substring(template.before, sql.length() - template.after),
            template.variants.with(constants, () -> ((Parsed) parseWhole(sql).get(0)).command())));
  }

  private List<ParsedStatement> parseWhole(String sql) {
    boolean keep = sql.length() <= MAX_CACHED_QUERY_LENGTH;
    List<ParsedStatement> known = keep ? recent.getIfPresent(sql) : null;
    if (known != null) {
      return known;
    }
    List<ParsedStatement> parsed = new ArrayList<>();
    for (Written<Statement> statement : Parser.statements(sql)) {
      parsed.add(new Parsed(statement.text(), statements.find(statement.tree())));
      // Definitions seldom come again, and may hold secrets.
      keep &= !(statement.tree() instanceof Statement.Definition);
      keep &= sql.length() <= MAX_CACHED_LENGTH || statement.tree() instanceof Query;
    }
    List<ParsedStatement> result = List.copyOf(parsed);
    if (keep) {
      recent.put(sql, result);
      if (result.size() == 1) {
        keepTemplate(sql, (Parsed) result.get(0));
      }
    }
    return result;
  }

  private void keepTemplate(String sql, Parsed only) {
    Variants variants = only.command().variants();
    Stencil stencil = variants == null ? null : Stencil.of(sql, variants.constants());
    int before = sql.indexOf(only.text());
    // A comment could repeat the statement.
    if (variants != null
        && stencil != null
        && before >= 0
        && before == sql.lastIndexOf(only.text())) {
      templates.set(
          placeOf(sql),
          new Template(stencil, variants, before, sql.length() - before - only.text().length()));
    }
  }

  private static int placeOf(String sql) {
    return Math.floorMod(Stencil.hashOf(sql), TEMPLATES);
  }
}
