package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FirstLoadTest extends StoreFixture {
  private static final long TABLE = 1;

  @Test
  void passesTheLogByAndIsAChangeLikeAnyOther() throws Exception {
    TableVersion empty = create(NAMES);
    try (StagedEdits edits = load(NAMES, 0, 500)) {
      edits.add(Rows.edit(TABLE, NAMES, names(-1, 0, 100)));
      edits.add(new Edit.EndReload(TABLE));
      edits.add(Rows.edit(TABLE, NAMES, names(-1, 450, 500)));
      store.checkpoint();
      assertThat(Rows.changes(empty, commit(edits))).isEqualTo(names(1, 100, 450));
    }

    assertThat(Stores.contents(folder, "log").values()).noneMatch(it -> it.contains("number 2"));
    Stores.commit(store, commit -> commit.apply(Rows.edit(TABLE, NAMES, names(1, 400, 600))));
    assertHoldsAcrossRestarts(names(1, 100, 600));
  }

  @Test
  void countsTheCopiesOfABag() {
    Layout bag = new Layout(NAMES.columnIds(), NAMES.types(), List.of());
    create(bag);
    try (StagedEdits edits = load(bag, 0, 300)) {
      edits.add(Rows.edit(TABLE, bag, names(2, 0, 300)));
      edits.add(new Edit.EndReload(TABLE));
      assertThat(commit(edits).rowCount()).isEqualTo(900);
    }

    Stores.commit(store, commit -> commit.apply(Rows.edit(TABLE, bag, names(-1, 0, 300))));
    assertHoldsAcrossRestarts(names(2, 0, 300));
  }

  @Test
  void replacesRowsThatWereCommittedMeanwhile() {
    create(NAMES);
    try (StagedEdits edits = load(NAMES, 0, 500)) {
      edits.add(new Edit.EndReload(TABLE));
      TableVersion before =
          Stores.commit(store, commit -> commit.apply(Rows.edit(TABLE, NAMES, names(1, 0, 600))))
              .table(TABLE);
      assertThat(Rows.changes(before, commit(edits))).isEqualTo(names(-1, 500, 600));
    }

    assertHoldsAcrossRestarts(names(1, 0, 500));
  }

  @Test
  void findsKnownRowsAmongDistinctOnesOfALaterReload() {
    create(NAMES);
    Stores.commit(store, commit -> commit.apply(Rows.edit(TABLE, NAMES, names(1, 0, 300))));
    TableVersion before = store.snapshot().table(TABLE);
    try (StagedEdits edits = store.stage()) {
      edits.beginReload(TABLE, NAMES);
      edits.add(Edit.append(TABLE, Rows.edit(TABLE, NAMES, names(1, 0, 400)).rows()));
      edits.add(new Edit.EndReload(TABLE));
      assertThat(Rows.changes(before, commit(edits))).isEqualTo(names(1, 300, 400));
    }
  }

  @Test
  void goesIntoATableThatHasLostAColumn() {
    create(new Layout(List.of(3, 1, 2), List.of(Type.DATE, Type.BIGINT, Type.TEXT), List.of(1)));
    Stores.commit(store, commit -> commit.apply(new Edit.Reshape(TABLE, NAMES, Map.of())));
    try (StagedEdits edits = load(NAMES, 0, 500)) {
      edits.add(new Edit.EndReload(TABLE));
      commit(edits);
    }

    assertHoldsAcrossRestarts(names(1, 0, 500));
  }

  @Test
  void goesOnAsPlainEditsAfterAReshape() {
    Layout wider =
        new Layout(List.of(1, 2, 3), List.of(Type.BIGINT, Type.TEXT, Type.DATE), List.of(1));
    create(wider);
    try (StagedEdits edits = store.stage()) {
      edits.beginReload(TABLE, wider);
      edits.add(
          Rows.edit(
              TABLE,
              wider,
              IntStream.range(0, 300)
                  .mapToObj(id -> Rows.row(1, List.of("" + id, "name number " + id, "2020-01-01")))
                  .toList()));
      edits.add(new Edit.Reshape(TABLE, NAMES, Map.of()));
      edits.add(Rows.edit(TABLE, NAMES, names(1, 300, 500)));
      edits.add(new Edit.EndReload(TABLE));
      commit(edits);
    }

    assertHoldsAcrossRestarts(names(1, 0, 500));
  }

  @Test
  void leavesNoFileIfItIsDiscarded() {
    create(NAMES);
    load(NAMES, 0, 500).close();
    try (StagedEdits edits = load(NAMES, 0, 500)) {
      edits.add(new Edit.EndReload(TABLE));
      assertThat(folder.resolve("chunks")).isNotEmptyDirectory();
    }

    assertThat(folder.resolve("chunks")).isEmptyDirectory();
  }

  private TableVersion create(Layout layout) {
    return Stores.commit(store, commit -> commit.createTable(TABLE, layout)).table(TABLE);
  }

  private StagedEdits load(Layout layout, int from, int to) {
    StagedEdits edits = store.stage();
    edits.beginReload(TABLE, layout);
    for (int id = from; id < to; id += 50) {
      edits.add(Rows.edit(TABLE, layout, names(1, id, id + 50)));
    }
    return edits;
  }

  private TableVersion commit(StagedEdits edits) {
    return Stores.commit(store, commit -> commit.apply(edits)).table(TABLE);
  }

  /** The first start replays the log, and the second reads a checkpoint. */
  private void assertHoldsAcrossRestarts(List<String> rows) {
    for (int start = 0; start < 3; start++) {
      assertThat(Rows.sum(Rows.scan(store.snapshot().table(TABLE)))).isEqualTo(Rows.sum(rows));
      if (start == 1) {
        store.checkpoint();
      }
      close();
      open();
    }
  }
}
