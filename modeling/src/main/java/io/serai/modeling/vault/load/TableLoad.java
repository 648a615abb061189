package io.serai.modeling.vault.load;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.BatchSink;
import io.serai.storage.TableVersion;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Loads a vault from one source table, in the open commit. */
record TableLoad(Feed feed, Destination.Committing destination) {
  /** Records the net change between two versions, of which the vault holds the older. */
  void change(TableVersion before, TableVersion after) {
    Writer writer = feed.writer(destination);
    run(writer, Mode.CHANGE, Writer::track, it -> after.changesSince(before, feed.selection(), it));
  }

  /** Records whatever differs between the table and the vault's latest rows. */
  void review(TableVersion table) {
    Writer writer = feed.writer(destination);
    Consumer<BatchSink> all = sink -> table.scan(feed.selection(), sink);
    if (hasNoHistory()) {
      run(writer, Mode.FIRST, Writer::track, all);
      return;
    }
    try (RollCall present = new RollCall(writer, feed.trackingTables())) {
      run(writer, Mode.REVIEW, present, all);
      present.finish();
    }
  }

  private boolean hasNoHistory() {
    return Stream.concat(
            feed.trackingTables().stream(), feed.satellites.stream().map(Feed.Attributes::table))
        .allMatch(it -> requireNonNull(destination.changes().table(it.id())).rowCount() == 0);
  }

  private void run(Writer writer, Mode mode, Tracker tracker, Consumer<BatchSink> rows) {
    try (Slices slices = feed.slices(it -> SliceLoad.run(feed, writer, mode, tracker, it))) {
      rows.accept(slices);
      slices.finish();
    }
  }
}
