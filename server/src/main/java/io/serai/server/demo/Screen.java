package io.serai.server.demo;

import io.serai.server.shell.TextTable;
import io.serai.server.shell.TextTable.Heading;
import io.serai.warehouse.Result;
import java.io.PrintWriter;
import java.util.List;

/** Shows results under captions. On a terminal, a result can take the place of the last one. */
final class Screen {
  private final PrintWriter out;
  private final boolean onTerminal;
  private int replaceable;

  Screen(PrintWriter out, boolean onTerminal) {
    this.out = out;
    this.onTerminal = onTerminal;
  }

  void say(String text) {
    out.println(text);
    replaceable = 0;
  }

  void show(String caption, Result result) {
    List<String> lines = table(result).lines();
    String erase = onTerminal && replaceable > 0 ? "\u001B[" + replaceable + "F\u001B[J" : "";
    out.println(erase + caption + "\n" + String.join("\n", lines) + "\n");
    replaceable = lines.size() + 2;
  }

  private static TextTable table(Result result) {
    return new TextTable(
        result.columns().stream()
            .map(column -> new Heading(column.name(), !column.type().kind().isText()))
            .toList(),
        result.rows().stream()
            .map(row -> row.values().stream().map(String::valueOf).toList())
            .toList());
  }
}
