package io.serai.warehouse.statement;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.warehouse.CopyOutput;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import java.io.InputStream;
import java.util.List;

/** Passes everything on to another sink, but for what a subclass overrides. */
public abstract class ForwardingSink implements ResultSink {
  private final ResultSink target;

  protected ForwardingSink(ResultSink target) {
    this.target = target;
  }

  @Override
  public void columns(List<ResultColumn> columns) {
    target.columns(columns);
  }

  @Override
  public void rows(Batch rows) {
    target.rows(rows);
  }

  @Override
  public boolean isSatisfied() {
    return target.isSatisfied();
  }

  @Override
  public void notice(Problem notice) {
    target.notice(notice);
  }

  @Override
  public void idle() {
    target.idle();
  }

  @Override
  public void preferBinary() {
    target.preferBinary();
  }

  @Override
  public InputStream copyIn(boolean binary, int columns, Runnable check) {
    return target.copyIn(binary, columns, check);
  }

  @Override
  public CopyOutput copyOut(boolean binary, int columns) {
    return target.copyOut(binary, columns);
  }
}
