package io.serai.warehouse.source;

import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Edit;
import io.serai.storage.StagedEdits;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** Gathers one transaction of a source, in memory while it is small and then on disk. */
final class StagedTransaction implements SourceTransaction {
  private final Intake intake;
  private final StagedEdits edits;
  private final Summary summary = new Summary();
  private boolean ended;

  StagedTransaction(Intake intake, StagedEdits edits) {
    this.intake = intake;
    this.edits = edits;
  }

  @Override
  public long define(SourceTable table) {
    requireOpen();
    long id = intake.tableId(table);
    summary.define(id, table);
    return id;
  }

  @Override
  public void add(Edit edit) {
    requireOpen();
    summary.note(edit);
    edits.add(edit);
  }

  @Override
  public CompletableFuture<Void> commit(String position, Instant committedAt) {
    requireOpen();
    ended = true;
    return intake.submit(edits, summary, position, committedAt);
  }

  @Override
  public void close() {
    if (!ended) {
      ended = true;
      edits.close();
    }
  }

  private void requireOpen() {
    if (ended) {
      throw new IllegalStateException("the transaction has ended");
    }
  }
}
