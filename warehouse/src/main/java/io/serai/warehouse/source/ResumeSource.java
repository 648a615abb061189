package io.serai.warehouse.source;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ALTER SOURCE … RESUME. */
record ResumeSource(Sources sources) implements Handler<Statement.ResumeSource> {
  @Override
  public CommandTag run(Statement.ResumeSource resume, Execution execution) {
    sources.toAlter(resume.source().text(), execution).resume(execution.cancellation());
    return Sources.ALTERED;
  }
}
