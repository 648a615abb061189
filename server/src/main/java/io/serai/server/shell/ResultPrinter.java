package io.serai.server.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.server.shell.TextTable.Heading;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Field;
import org.postgresql.core.Oid;
import org.postgresql.core.Query;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandlerBase;
import org.postgresql.core.Tuple;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLWarning;
import org.postgresql.util.ServerErrorMessage;

/** Prints what the server answers to one text. JDBC's own interfaces hide the command tags. */
final class ResultPrinter extends ResultHandlerBase {
  private static final Set<Integer> NUMBERS =
      Set.of(Oid.INT2, Oid.INT4, Oid.INT8, Oid.NUMERIC, Oid.FLOAT4, Oid.FLOAT8);

  /** How much of a long line is shown on either side of an error. */
  private static final int CONTEXT = 60;

  private final String sql;
  private final String origin;
  private final PrintWriter out;
  private final PrintWriter err;

  /** Messages start with {@code origin}, which names the file and line that the text came from. */
  ResultPrinter(String sql, String origin, PrintWriter out, PrintWriter err) {
    this.sql = sql;
    this.origin = origin;
    this.out = out;
    this.err = err;
  }

  @Override
  public void handleResultRows(
      Query query, Field[] fields, List<Tuple> tuples, @Nullable ResultCursor cursor) {
    List<Heading> headings =
        Arrays.stream(fields)
            .map(field -> new Heading(field.getColumnLabel(), NUMBERS.contains(field.getOID())))
            .toList();
    List<List<String>> rows = tuples.stream().map(ResultPrinter::cells).toList();
    new TextTable(headings, rows).lines().forEach(line -> out.print(line + "\n"));
    out.println("(" + rows.size() + (rows.size() == 1 ? " row)\n" : " rows)\n"));
  }

  @Override
  public void handleCommandStatus(String status, long updateCount, long insertOid) {
    if (!status.equals("EMPTY")) {
      out.println(status);
    }
  }

  @Override
  public void handleWarning(SQLWarning warning) {
    if (warning instanceof PSQLWarning notice && notice.getServerErrorMessage() != null) {
      print(notice.getServerErrorMessage(), "");
    }
  }

  @Override
  public void handleError(SQLException error) {
    super.handleError(error);
    if (error instanceof PSQLException known && known.getServerErrorMessage() != null) {
      print(known.getServerErrorMessage(), " [" + error.getSQLState() + "]");
    } else {
      err.println(origin + error.getMessage());
    }
  }

  private static List<String> cells(Tuple tuple) {
    return IntStream.range(0, tuple.fieldCount())
        .mapToObj(tuple::get)
        .map(bytes -> bytes == null ? "" : new String(bytes, UTF_8))
        .toList();
  }

  private void print(ServerErrorMessage message, String suffix) {
    err.println(origin + message.getSeverity() + ":  " + message.getMessage() + suffix);
    if (message.getPosition() > 0 && !sql.toLowerCase(Locale.ROOT).contains("password")) {
      pointAt(message.getPosition());
    }
    if (message.getDetail() != null) {
      err.println("DETAIL:  " + message.getDetail());
    }
    if (message.getWhere() != null) {
      err.println("CONTEXT:  " + message.getWhere());
    }
    if (message.getHint() != null) {
      err.println("HINT:  " + message.getHint());
    }
  }

  private void pointAt(int position) {
    int at = sql.offsetByCodePoints(0, Math.min(position - 1, sql.codePointCount(0, sql.length())));
    int lineStart = sql.lastIndexOf('\n', at - 1) + 1;
    long line = 1 + sql.chars().limit(at).filter(character -> character == '\n').count();
    String before = "LINE " + line + ": " + sql.substring(Math.max(lineStart, at - CONTEXT), at);
    String after = sql.substring(at, Math.min(sql.length(), at + CONTEXT));
    err.println((before + after.lines().findFirst().orElse("")).replace('\t', ' '));
    err.println(" ".repeat(TextTable.width(before.replace('\t', ' '))) + "^");
  }
}
