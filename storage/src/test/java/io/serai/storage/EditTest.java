package io.serai.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.serai.core.error.SqlState;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each edit means, by the exact change that it gives. */
class EditTest {
  private static final long KEYED = 1;
  private static final long BAG = 2;
  private static final List<Type> TYPES = List.of(Type.TEXT, Type.INTEGER, Type.TEXT);
  private static final Layout LAYOUT = new Layout(List.of(1, 2, 3), TYPES, List.of(1));

  private FolderStore store;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = FolderStore.open(folder);
    Stores.commit(
        store,
        commit -> {
          commit.createTable(KEYED, LAYOUT);
          commit.createTable(BAG, Layout.bag(TYPES));
          commit.apply(rows(KEYED, "+1 a|1|a long first body", "+1 b|2|a long second body"));
          commit.apply(rows(BAG, "+3 a|1|x", "+1 b|NULL|y"));
        });
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aRowReplacesTheOneWithItsKey() {
    assertThat(change(rows(KEYED, "+1 a|5|new", "+1 a|6|newer")))
        .containsExactly("-1 a|1|a long first body", "+1 a|6|newer");
  }

  @Test
  void aRemovalNeedsOnlyTheKeyAndMayFindNothing() {
    assertThat(change(rows(KEYED, "-1 b|NULL|NULL", "-1 z|NULL|NULL")))
        .containsExactly("-1 b|2|a long second body");
  }

  @Test
  void aRowThatCameAndWentIsNoChange() {
    assertThat(change(rows(KEYED, "+1 c|3|z"), rows(KEYED, "-1 c|3|z"))).isEmpty();
  }

  @Test
  void anUnchangedCellKeepsItsValue() {
    assertThat(change(rows(KEYED, "+1 a|9|~"))).contains("+1 a|9|a long first body");
  }

  @Test
  void anUnchangedCellFollowsAKeyUpdate() {
    assertThat(change(rows(KEYED, "-1 a|NULL|NULL", "+1 c|9|~", "+1 d|9|~")))
        .containsExactly("-1 a|1|a long first body", "+1 c|9|a long first body", "+1 d|9|NULL");
  }

  @Test
  void theKeyItselfMayBeUnchanged() {
    assertThat(change(rows(KEYED, "-1 b|NULL|NULL", "+1 ~|9|~")))
        .containsExactly("-1 b|2|a long second body", "+1 b|9|a long second body");
  }

  @Test
  void anUnchangedCellInABagComesFromTheRemovedRow() {
    assertThat(change(rows(BAG, "-1 a|1|x", "+1 a|2|~"))).containsExactly("-1 a|1|x", "+1 a|2|x");
  }

  @Test
  void aBagChangesByItsNetCopies() {
    assertThat(change(rows(BAG, "+5000000000000 a|1|x", "-2 a|1|x", "+1 b|0|y", "-4 b|NULL|y")))
        .containsExactly("-1 b|NULL|y", "+4999999999998 a|1|x", "+1 b|0|y");
    assertThat(store.snapshot().table(BAG).rowCount()).isEqualTo(5_000_000_000_002L);
  }

  @Test
  void moreCopiesThanCanBeCountedAreRefusedAndTheStoreGoesOn() {
    Commit commit = store.begin();
    Edit tooMany = rows(BAG, "+1 c|1|z", "+" + (Long.MAX_VALUE - 4) + " d|1|z");
    Stores.assertFails(() -> commit.apply(tooMany), SqlState.PROGRAM_LIMIT_EXCEEDED, "more than");
    assertThat(commit.finish(2).table(BAG).rowCount()).isEqualTo(4);
  }

  @Test
  void truncateRemovesOnlyWhatCameBefore() {
    assertThat(change(rows(BAG, "+1 c|1|z"), new Edit.Truncate(BAG), rows(BAG, "+2 d|1|z")))
        .containsExactly("-3 a|1|x", "-1 b|NULL|y", "+2 d|1|z");
  }

  @Test
  void aReloadGivesOnlyTheDifference() {
    assertThat(reload(rows(KEYED, "+1 b|2|a long second body", "+1 c|3|z")))
        .containsExactly("-1 a|1|a long first body", "+1 c|3|z");
    assertThat(reload(rows(KEYED, "+1 c|4|z", "+1 b|2|a long second body")))
        .containsExactly("-1 c|3|z", "+1 c|4|z");
  }

  @Test
  void aReloadOfABagCountsCopies() {
    assertThat(reload(rows(BAG, "+1 a|1|x", "+1 b|NULL|y", "+1 a|1|x", "+1 a|1|x"))).isEmpty();
    assertThat(reload(rows(BAG, "+1 a|1|x", "+1 b|NULL|y", "+1 b|NULL|y")))
        .containsExactly("-2 a|1|x", "+1 b|NULL|y");
  }

  @Test
  void anUntouchedTableIsTheSameObject() {
    Snapshot before = store.snapshot();
    Snapshot after = Stores.commit(store, commit -> commit.apply(rows(BAG, "+1 q|1|q")));
    assertThat(after.table(KEYED)).isSameAs(before.table(KEYED));
    assertThat(after.table(BAG)).isNotSameAs(before.table(BAG));
  }

  @Test
  void aCommitReadsItsOwnWritesAndNobodyElseDoes() {
    Commit commit = store.begin();
    commit.putFact("position", "0/1");
    commit.dropTable(BAG);
    commit.apply(rows(KEYED, "+1 c|3|z"));
    TableVersion midway = commit.table(KEYED);
    commit.apply(rows(KEYED, "-1 c|3|z"));
    assertThat(midway.count(rows(KEYED, "+1 c|0|").rows())).containsExactly(1);
    assertThat(commit.fact("position")).isEqualTo("0/1");
    assertThat(commit.table(BAG)).isNull();

    Snapshot before = store.snapshot();
    Snapshot after = commit.finish(7);
    assertThat(before.fact("position")).isNull();
    assertThat(before.table(BAG).rowCount()).isEqualTo(4);
    assertThat(after.fact("position")).isEqualTo("0/1");
    assertThat(after.table(BAG)).isNull();
  }

  @Test
  void aRetainedSnapshotOutlivesTheFirst() {
    Snapshot first = store.snapshot();
    Snapshot second = first.retain();
    first.close();
    assertThatIllegalStateException().isThrownBy(() -> first.table(KEYED));
    assertThat(second.table(KEYED).rowCount()).isEqualTo(2);
  }

  @Test
  void aMistakenStepIsRefusedBeforeItWritesAnything() {
    Commit commit = store.begin();
    assertThatIllegalStateException().isThrownBy(store::begin);
    assertThatIllegalArgumentException().isThrownBy(() -> commit.apply(rows(9, "+1 a|1|x")));
    assertThatIllegalArgumentException().isThrownBy(() -> commit.createTable(BAG, LAYOUT));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> commit.apply(Rows.edit(KEYED, Stores.NAMES, "+1 1|x")));
    assertThatIllegalStateException().isThrownBy(() -> commit.apply(new Edit.EndReload(BAG)));
    assertThatIllegalArgumentException().isThrownBy(() -> commit.finish(1));
    assertThat(commit.finish(2).table(KEYED).rowCount()).isEqualTo(2);
  }

  private static Edit.Rows rows(long table, String... rows) {
    return Rows.edit(table, LAYOUT, rows);
  }

  private List<String> reload(Edit rows) {
    return change(new Edit.BeginReload(rows.table()), rows, new Edit.EndReload(rows.table()));
  }

  private List<String> change(Edit... edits) {
    long table = edits[0].table();
    Snapshot before = store.snapshot();
    Snapshot after = Stores.commit(store, commit -> List.of(edits).forEach(commit::apply));
    return Rows.changes(before.table(table), after.table(table));
  }
}
