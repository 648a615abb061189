package io.serai.server.shell;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.VaultStatement;
import io.serai.sql.syntax.Written;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/**
 * A text whose last statement is a COPY or a SUBSCRIBE, whose rows are passed on as they come.
 *
 * @param before the statements before it
 * @param copy the statement, as a COPY
 */
record Transfer(String before, String copy, boolean isInbound) {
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
