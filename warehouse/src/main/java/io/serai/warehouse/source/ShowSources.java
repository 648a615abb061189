package io.serai.warehouse.source;

import io.serai.core.error.Problem;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** SHOW SOURCES. It waits for nothing. */
record ShowSources(Sources sources) implements Listing<Statement.ShowObjects> {
  @Override
  public List<ResultColumn> columns(Statement.ShowObjects show) {
    return List.of(
        ResultColumn.text("name"),
        ResultColumn.text("type"),
        ResultColumn.text("state"),
        new ResultColumn("since", Type.TIMESTAMPTZ),
        new ResultColumn("last_commit", Type.TIMESTAMPTZ),
        new ResultColumn("lag_ms", Type.BIGINT),
        new ResultColumn("retained_wal_bytes", Type.BIGINT),
        ResultColumn.text("error"),
        ResultColumn.text("hint"),
        new ResultColumn("rejected_rows", Type.BIGINT),
        ResultColumn.text("keep"));
  }

  @Override
  public void list(Statement.ShowObjects show, Execution execution, Rows out) {
    for (Link link : sources.links(execution.engine().catalog())) {
      SourceStatus status = link.status();
      Problem problem = status.problem();
      out.add(
          status.name(),
          status.type(),
          status.state().toString(),
          status.since().truncatedTo(ChronoUnit.SECONDS),
          status.lastCommit(),
          status.lagMillis(),
          status.retainedBytes(),
          problem == null ? null : problem.message(),
          problem == null ? null : problem.hint(),
          link.rejectedRows(),
          link.source().keep().toString());
    }
  }
}
