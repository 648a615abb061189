package io.serai.server.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.server.shell.TextTable.Heading;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextTableTest {
  @Test
  void alignsWideCharactersAndLinesAndSpellsOutControls() {
    TextTable table =
        new TextTable(
            List.of(new Heading("name", false), new Heading("n", true)),
            List.of(List.of("東京", "7"), List.of("a\n\u001B[2J", "100")));
    assertThat(table.lines())
        .containsExactly(
            " name    |   n", "---------+-----", " 東京    |   7", " a       | 100", " \\x1B[2J |");
  }
}
