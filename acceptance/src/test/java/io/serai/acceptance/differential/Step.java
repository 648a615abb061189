package io.serai.acceptance.differential;

import io.serai.acceptance.differential.Twins.Match;
import java.sql.SQLException;
import java.util.List;

/** One thing that a run did, and that can be done again. */
sealed interface Step {
  void run(Twins twins) throws SQLException;

  /** As Serai is told, without the last semicolon. */
  String script();

  record Commit(List<String> statements) implements Step {
    @Override
    public void run(Twins twins) throws SQLException {
      twins.commit(statements);
    }

    @Override
    public String script() {
      String all = String.join("; ", statements);
      return all.contains(";") ? "BEGIN; " + all + "; COMMIT" : all;
    }
  }

  /** What changes no answer of the views that remain. */
  record OnSerai(String script) implements Step {
    @Override
    public void run(Twins twins) throws SQLException {
      twins.onSerai(script);
    }
  }

  record View(String name, String sql) implements Step {
    @Override
    public void run(Twins twins) throws SQLException {
      twins.createView(name, sql, Match.BY_VALUE);
    }

    @Override
    public String script() {
      return "CREATE MATERIALIZED VIEW " + name + " AS " + sql;
    }
  }
}
