package io.serai.storage;

import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.storage.table.TableImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The open commit: each step changes the working set and, unless its table is derived, goes to the
 * log. Readers see none of it before {@link #finish} has synced the log.
 */
final class LoggedCommit implements Commit {
  private final WorkingSet working;
  private final LogEntries log;
  private final Health health;
  private final Publisher publisher;

  /** Logged once, at the end: every transaction of a source moves its position. */
  private final Set<String> changedFacts = new LinkedHashSet<>();

  private boolean freesFiles;
  private boolean finished;

  /** Makes a settled commit durable and visible. */
  interface Publisher {
    /** The flag says that a checkpoint would now free the files of a whole table. */
    Snapshot publish(boolean freesFiles);
  }

  LoggedCommit(WorkingSet working, LogEntries log, Health health, Publisher publisher) {
    this.working = working;
    this.log = log;
    this.health = health;
    this.publisher = publisher;
  }

  @Override
  public @Nullable TableVersion table(long id) {
    checkOpen();
    return working.table(id);
  }

  @Override
  public @Nullable String fact(String name) {
    checkOpen();
    return working.fact(name);
  }

  @Override
  public void createTable(long id, Layout layout) {
    checkOpen();
    working.createTable(id, layout);
    health.guard(() -> log.createTable(id, layout));
  }

  @Override
  public void createTable(long id, StagedTable rows) {
    checkOpen();
    working.requireAbsent(id);
    TableImage image = ((FiledTable) rows).take();
    health.guard(
        () -> {
          working.loadTable(id, image);
          working.endLoading();
          log.loadTable(id, image);
        });
  }

  @Override
  public void createDerivedTable(long id, Layout layout) {
    checkOpen();
    working.createDerivedTable(id, layout);
  }

  @Override
  public void dropTable(long id) {
    checkOpen();
    working.existing(id);
    if (!working.isDerived(id)) {
      health.guard(() -> log.dropTable(id));
      freesFiles = true;
    }
    working.dropTable(id);
  }

  @Override
  public void apply(Edit edit) {
    apply(edit, null);
  }

  @Override
  public void apply(StagedEdits edits) {
    ((LoadingEdits) edits).replay(this::apply, this::adopt);
  }

  /** Tells whether the table could take the load's chunks. To the log, it is made anew. */
  private boolean adopt(FirstLoad load) {
    checkOpen();
    long id = load.table();
    FiledTable staged = (FiledTable) load.staged();
    if (working.isDerived(id) || !working.existing(id).canAdopt(staged.table())) {
      return false;
    }
    TableImage image = staged.take();
    health.guard(
        () -> {
          working.adopt(id, staged.table(), image);
          log.dropTable(id);
          log.loadTable(id, image);
        });
    return true;
  }

  private void apply(Edit edit, @Nullable ByteBuffer encoded) {
    checkOpen();
    working.check(edit);
    if (edit instanceof Edit.Rows rows && rows.rows().isEmpty()) {
      return;
    }
    if (edit instanceof Edit.Freeze freeze && working.isDerived(edit.table())) {
      freezeDerived(freeze);
    } else {
      write(edit, encoded);
    }
  }

  /** The log knows nothing of a derived table, so its rows go through a stored one. */
  private void freezeDerived(Edit.Freeze freeze) {
    TableVersion rows = working.existing(freeze.table()).version();
    List<Integer> ids = freeze.columnIds();
    List<Type> types =
        Arrays.stream(rows.layout().positions(ids)).mapToObj(rows.layout().types()::get).toList();
    createTable(freeze.copy(), new Layout(ids, types, List.of()));
    rows.scan(Selection.of(ids), batch -> write(new Edit.Rows(freeze.copy(), batch), null));
    write(new Edit.Freeze(freeze.copy(), freeze.copy(), ids), null);
  }

  private void write(Edit edit, @Nullable ByteBuffer encoded) {
    health.guard(
        () -> {
          if (!working.isDerived(edit.table())) {
            log.apply(edit, encoded);
          }
          working.apply(edit);
        });
  }

  @Override
  public long derivedBytes(long id) {
    checkOpen();
    return working.existing(id).unsavedBytes();
  }

  @Override
  public void putFact(String name, String value) {
    if (!value.equals(fact(name))) {
      changedFacts.add(name);
      working.putFact(name, value);
    }
  }

  @Override
  public void removeFact(String name) {
    if (fact(name) != null) {
      changedFacts.add(name);
      working.removeFact(name);
    }
  }

  @Override
  public Snapshot finish(long timestamp) {
    checkOpen();
    if (timestamp <= working.timestamp()) {
      throw new IllegalArgumentException(
          "timestamp " + timestamp + " does not come after " + working.timestamp());
    }
    finished = true;
    health.guard(
        () -> {
          logFacts();
          working.settle(timestamp);
        });
    return publisher.publish(freesFiles);
  }

  private void logFacts() throws IOException {
    for (String name : changedFacts) {
      String value = working.fact(name);
      if (value == null) {
        log.removeFact(name);
      } else {
        log.putFact(name, value);
      }
    }
  }

  private void checkOpen() {
    if (finished) {
      throw new IllegalStateException("the commit has finished");
    }
  }
}
