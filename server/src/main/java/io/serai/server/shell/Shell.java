package io.serai.server.shell;

import java.io.PrintWriter;
import java.util.Set;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;

/** Reads statements from a terminal, with line editing. Its history is not saved. */
public final class Shell {
  private static final Set<String> QUIT = Set.of("\\q", "quit", "exit");
  private static final String HELP =
      """
      End a statement with a semicolon. Ctrl-C cancels it; \\q or Ctrl-D leaves.
      SHOW SOURCES, SHOW TABLES and SHOW VIEWS list what there is.""";

  private Shell() {}

  public static void run(SqlClient client, Terminal terminal) {
    PrintWriter out = new PrintWriter(terminal.writer(), true);
    terminal.handle(Terminal.Signal.INT, signal -> client.cancel());
    LineReader reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(Shell::parse)
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.INSERT_TAB, true)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, "serai-> ")
            .build();
    out.println(HELP);
    for (String text = read(reader, client); !QUIT.contains(text); text = read(reader, client)) {
      if (isShellCommand(text)) {
        out.println(HELP);
      } else {
        Script.of(text).statements().forEach(statement -> client.run(statement.text()));
      }
    }
  }

  private static String read(LineReader reader, SqlClient client) {
    String prompt =
        switch (client.transactionState()) {
          case IDLE -> "serai=> ";
          case OPEN -> "serai*> ";
          case FAILED -> "serai!> ";
        };
    try {
      return reader.readLine(prompt).strip();
    } catch (UserInterruptException abandoned) {
      return "";
    } catch (EndOfFileException end) {
      return "quit";
    }
  }

  /** Keeps the editor open until the statement is whole. */
  private static ParsedLine parse(String text, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE
        && !isShellCommand(text.strip())
        && !Script.of(text).isFinished()) {
      throw new EOFError(-1, -1, "the statement has not ended");
    }
    return new DefaultParser().parse(text, cursor, ParseContext.COMPLETE);
  }

  private static boolean isShellCommand(String text) {
    return text.startsWith("\\") || text.equals("help") || QUIT.contains(text);
  }
}
