package io.serai.server.shell;

import static java.util.Objects.requireNonNull;
import static java.util.regex.Matcher.quoteReplacement;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.VaultStatement;
import io.serai.sql.syntax.Written;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/**
 * A text whose last statement is a COPY or a SUBSCRIBE, whose rows are passed on as they come.
 *
 * @param before the statements before it
 * @param copy the statement, as a COPY
 * @param mappingAt where the option {@code mapping} starts, in a statement that also gives rows
 */
record Transfer(String before, String copy, boolean isInbound, @Nullable Integer mappingAt) {
  private Transfer(String before, String copy, boolean isInbound) {
    this(before, copy, isInbound, null);
  }

  /** Null for any other text, or one that the server will refuse. */
  static @Nullable Transfer of(String sql) {
    List<Written<Statement>> statements;
    try {
      statements = Parser.statements(sql);
    } catch (SeraiException malformed) {
      return null;
    }
    if (statements.isEmpty()) {
      return null;
    }
    Written<Statement> last = statements.get(statements.size() - 1);
    String before =
        statements.size() == 1
            ? ""
            : sql.substring(0, sql.offsetByCodePoints(0, last.position() - 1));
    Statement tree = last.tree();
    if (tree instanceof ClientStatement.Subscribe) {
      return new Transfer(before, "COPY (" + last.text() + ") TO STDOUT (HEADER)", false);
    }
    if (tree instanceof VaultStatement.ExplainCreate explain && explain.create().readsStdin()) {
      int offset = requireNonNull(explain.create().mapping()).name().position() - last.position();
      return new Transfer(before, last.text(), true, last.text().offsetByCodePoints(0, offset));
    }
    boolean isInbound =
        tree instanceof ClientStatement.CopyFrom
            || (tree instanceof VaultStatement.Create create && create.readsStdin());
    return isInbound
            || (tree instanceof VaultStatement.Export export && export.isStreamed())
            || tree instanceof ClientStatement.CopyTableTo
            || tree instanceof ClientStatement.CopyRowsTo
        ? new Transfer(before, last.text(), isInbound)
        : null;
  }

  /** The driver takes no rows in answer to a COPY, so the sheet goes in the statement's text. */
  String withMapping(InputStream data) {
    int at = requireNonNull(mappingAt);
    try {
      String hex = HexFormat.of().formatHex(data.readNBytes(VaultStatement.MAX_MAPPING_BYTES + 1));
      return copy.substring(0, at)
          + copy.substring(at).replaceFirst("(?i)'?stdin'?", quoteReplacement("'\\x" + hex + "'"));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  static SeraiException unreadable(IOException cause) {
    return SqlState.IO_ERROR.error("cannot read standard input: " + cause.getMessage());
  }

  /** Writes each row at once, until they end or nobody reads them. */
  void receive(CopyManager manager, PrintStream out, Runnable afterEach) throws SQLException {
    CopyOut rows = manager.copyOut(copy);
    for (byte[] row = rows.readFromCopy(); row != null; row = rows.readFromCopy()) {
      out.write(row, 0, row.length);
      afterEach.run();
      if (out.checkError()) {
        throw SqlState.IO_ERROR.error("the output was closed");
      }
    }
  }
}
