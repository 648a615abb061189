package io.serai.server.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.server.shell.Script.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT ';', 'it''s;', '\\'",
        "SELECT E'\\';', e'a''\\';'",
        "SELECT date'\\', \"a;\"\"b\"",
        "SELECT $$;$$, $x$ $$; $x$, a$b$, $1",
        "SELECT 1 - 2 / 3 /* ; /* ; */ ; */ -- ;\n"
      })
  void cutsOnlyAtASemicolonThatIsSyntax(String statement) {
    Script script = Script.of(statement + ";SELECT 2;");
    assertThat(script.statements()).map(Statement::text).containsExactly(statement, "SELECT 2");
    assertThat(script.isFinished()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1", "SELECT ';", "SELECT $a$;", "SELECT 1; /* open;", "/* *"})
  void waitsForWhatIsStillOpen(String text) {
    assertThat(Script.of(text).isFinished()).isFalse();
  }

  @Test
  void skipsBlanksAndCountsLines() {
    Script script = Script.of("-- one\n;;SELECT '\n';\n/*\n*/ SELECT 2; /* end */ -- end");
    assertThat(script.statements())
        .containsExactly(new Statement("SELECT '\n'", 2), new Statement("SELECT 2", 5));
    assertThat(script.isFinished()).isTrue();
  }
}
