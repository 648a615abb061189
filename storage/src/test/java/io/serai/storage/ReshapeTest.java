package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.serai.core.table.Edit;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.table.Statistics;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a reshape means and costs. {@link ModelTest} mixes reshapes with everything else. */
class ReshapeTest extends StoreFixture {
  private static final Layout BAG = Layout.bag(NAMES.types());
  private static final Layout ONLY_NAMES = new Layout(List.of(2), List.of(Type.TEXT), List.of());
  private static final Map<Integer, Value> FOUR_LEGS = Map.of(3, Value.of(Type.INTEGER, 4));

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void writesNoChunkAndIsNoChange(boolean keyed) throws IOException {
    Layout layout = keyed ? NAMES : BAG;
    TableVersion before = create(layout, names(1, 0, 1000));
    store.checkpoint();
    Map<Path, String> files = Stores.contents(folder, "chunks");
    Layout next = new Layout(List.of(3, 1), List.of(Type.INTEGER, Type.BIGINT), layout.key());

    TableVersion after = apply(new Edit.Reshape(1, next, FOUR_LEGS));
    store.checkpoint();

    assertThat(Stores.contents(folder, "chunks")).isEqualTo(files);
    assertThat(Rows.scan(after)).hasSize(1000).contains("+1 4|999");
    assertThat(Rows.changes(before, after)).isEmpty();
    assertThat(after.continues(before)).isTrue();
    assertThat(before.layout()).isEqualTo(layout);
    assertThat(Rows.scan(before)).isEqualTo(names(1, 0, 1000));
  }

  @Test
  void aTableThatIsMadeAgainContinuesNothing() {
    TableVersion first = create(NAMES, List.of());
    Stores.commit(store, commit -> commit.dropTable(1));
    assertThat(create(NAMES, List.of()).continues(first)).isFalse();
  }

  @Test
  void aFillReachesOldRowsAndTheirUnchangedCellsOnly() {
    create(NAMES, List.of("+1 1|cat", "+1 2|dog"));
    Layout legs = withLegs(NAMES);
    apply(
        new Edit.Reshape(1, legs, FOUR_LEGS),
        Rows.edit(1, legs, "+1 2|hound|~", "+1 3|hen|2", "+1 4|fish|NULL"));
    assertThat(Rows.scan(restart()))
        .containsExactly("+1 1|cat|4", "+1 2|hound|4", "+1 3|hen|2", "+1 4|fish|NULL");
  }

  @Test
  void aColumnIdThatComesBackStartsEmpty() {
    create(BAG, List.of("+2 1|cat"));
    apply(reshape(Layout.bag(List.of(Type.BIGINT))), reshape(BAG));
    store.checkpoint();
    assertThat(Rows.scan(restart())).containsExactly("+2 1|NULL");
  }

  @Test
  void aNewKeyKeepsTheLatestOfTheRowsThatShareIt() {
    TableVersion before = create(BAG, List.of("+1 1|cat", "+1 1|dog", "+3 2|hen", "+1 3|eel"));
    TableVersion after = apply(reshape(NAMES));
    assertThat(Rows.changes(before, after)).containsExactly("-1 1|cat", "-3 2|hen", "+1 2|hen");
    assertThat(before.count(Rows.edit(1, BAG, "+1 1|cat", "+1 2|hen").rows()))
        .containsExactly(1, 3);
    apply(Rows.edit(1, NAMES, "-1 3|NULL"));
    assertThat(Rows.scan(restart())).containsExactly("+1 1|dog", "+1 2|hen");
  }

  /** A search that passed the equal rows one by one would take minutes. */
  @Test
  void rowsThatBecomeEqualAreCountedReloadedAndRemovedLikeCopies() {
    int rows = 100_000;
    store.close();
    store = FolderStore.open(folder);
    create(NAMES, IntStream.range(0, rows).mapToObj(id -> "+1 " + id + "|same").toList());
    TableVersion equal = apply(reshape(ONLY_NAMES));
    Edit.Rows again = Rows.edit(1, ONLY_NAMES, Collections.nCopies(rows, "+1 same"));
    assertThat(equal.count(again.rows())).containsOnly(rows);
    assertThat(Rows.changes(equal, apply(new Edit.BeginReload(1), again, new Edit.EndReload(1))))
        .isEmpty();
    store.checkpoint();
    restart();
    TableVersion last = apply(Rows.edit(1, ONLY_NAMES, Collections.nCopies(rows - 1, "-1 same")));
    assertThat(Rows.scan(last)).containsExactly("+1 same");
  }

  @Test
  void anAddedColumnOrAWiderTypeLeavesIndexesBuiltAndStatisticsKnown() {
    List<List<IndexKey>> byName = List.of(List.of(IndexKey.ascending(2)));
    TableVersion before = create(BAG, names(1, 0, 500));
    before.tendIndexes(byName, () -> {});
    Statistics.OfColumn known = before.statistics().columns().get(1);
    Layout next =
        new Layout(
            List.of(3, 2, 1), List.of(Type.INTEGER, Type.of(Kind.VARCHAR), Type.BIGINT), List.of());

    TableVersion after = apply(new Edit.Reshape(1, next, FOUR_LEGS));

    List<String> work = new ArrayList<>();
    after.tendIndexes(byName, () -> work.add("an index is being built"));
    assertThat(work).isEmpty();
    Value four = FOUR_LEGS.get(3);
    Map<Integer, Statistics.OfColumn> columns = after.statistics().columns();
    assertThat(columns.get(1)).isEqualTo(known);
    assertThat(columns.get(2).min()).isEqualTo(Rows.value(next.types().get(1), "name number 0"));
    assertThat(columns.get(3)).isEqualTo(new Statistics.OfColumn(1, 0, four, four));
    assertThat(Rows.scan(apply(Rows.edit(1, next, "+1 4|name number 7|7"))))
        .hasSize(500)
        .contains("+2 4|name number 7|7");
  }

  @Test
  void boundsOfOldChunksAreNotUsedUnderAnotherOrder() {
    List<String> rows = IntStream.range(0, 64).mapToObj(id -> "+1 " + id + "|" + id % 2).toList();
    create(graded("0", "1", "2"), rows);
    store.checkpoint();
    assertThat(gradedFrom(apply(reshape(graded("0", "new", "1", "2"))), "2")).isEmpty();
    apply(reshape(graded("1", "2", "new", "0")));
    store.checkpoint();
    assertThat(gradedFrom(restart(), "2")).contains("+1 0|0");
  }

  @Test
  void hundredsOfReshapesLeaveFewChunks() throws IOException {
    create(NAMES, List.of());
    for (int id = 0; id < 300; id++) {
      Layout next = new Layout(List.of(1, 2 + id), NAMES.types(), NAMES.key());
      apply(reshape(next), Rows.edit(1, next, names(1, id, id + 1)));
    }
    store.checkpoint();
    assertThat(Stores.files(folder, "chunks")).hasSizeLessThan(20);
    assertThat(Rows.scan(restart())).hasSize(300).endsWith("+1 298|NULL", "+1 299|name number 299");
  }

  @Test
  void compactionDoesNotStoreAFillForEachRow() {
    Stores.commit(store, commit -> commit.createDerivedTable(1, NAMES));
    Layout next = new Layout(List.of(1, 3), NAMES.types(), NAMES.key());
    apply(
        Rows.edit(1, NAMES, names(1, 0, 64)),
        new Edit.Reshape(1, next, Map.of(3, Rows.value(Type.TEXT, "x".repeat(10_000)))),
        Rows.edit(1, next, names(-1, 0, 54)),
        Rows.edit(1, next, "+1 100|short"));
    Stores.commit(store, commit -> assertThat(commit.derivedBytes(1)).isLessThan(10_000));
  }

  @Test
  void whatCannotBeMeantIsRefusedBeforeItIsLogged() {
    create(NAMES, List.of("+1 1|cat"));
    List<Edit> refused =
        List.of(
            reshape(Layout.bag(List.of(Type.BIGINT, Type.DATE))),
            reshape(new Layout(List.of(1, 1), List.of(Type.BIGINT, Type.BIGINT), List.of())),
            reshape(new Layout(NAMES.columnIds(), NAMES.types(), List.of(3))),
            new Edit.Reshape(1, withLegs(NAMES), Map.of(3, Rows.value(Type.TEXT, "four"))),
            new Edit.Freeze(1, 2, List.of(3)),
            new Edit.Freeze(1, 1, List.of(1)));
    Stores.commit(
        store,
        commit ->
            refused.forEach(
                edit -> assertThatIllegalArgumentException().isThrownBy(() -> commit.apply(edit))));
    assertThat(Rows.scan(restart())).containsExactly("+1 1|cat");
  }

  @Test
  void boundsOfAnEarlierOrderSkipNoSpilledChunkOfADerivedTable() {
    Layout before = graded("a", "b", "c");
    Stores.commit(store, commit -> commit.createDerivedTable(1, before));
    List<String> rows =
        IntStream.range(0, 64).mapToObj(id -> "+1 " + id + "|" + "abc".charAt(id % 3)).toList();
    apply(Rows.edit(1, before, rows), reshape(graded("a", "c", "b")));

    assertThat(gradedFrom(store.snapshot().table(1), "b")).contains("+1 1|b");
  }

  private static Layout graded(String... labels) {
    Type grade = Type.enumeration("grade", List.of(labels));
    return new Layout(NAMES.columnIds(), List.of(Type.BIGINT, grade), NAMES.key());
  }

  private static List<String> gradedFrom(TableVersion table, String least) {
    Value low = Rows.value(table.layout().types().get(1), least);
    Selection selection = new Selection(List.of(1, 2), List.of(new Selection.Bound(2, low, null)));
    return Rows.sent(sink -> table.scan(selection, sink));
  }

  private static Layout withLegs(Layout layout) {
    return new Layout(
        List.of(1, 2, 3), List.of(Type.BIGINT, Type.TEXT, Type.INTEGER), layout.key());
  }

  private static Edit reshape(Layout layout) {
    return new Edit.Reshape(1, layout, Map.of());
  }

  private TableVersion create(Layout layout, List<String> rows) {
    Stores.commit(store, commit -> commit.createTable(1, layout));
    return apply(Rows.edit(1, layout, rows));
  }

  private TableVersion apply(Edit... edits) {
    return Stores.commit(store, commit -> List.of(edits).forEach(commit::apply)).table(1);
  }

  private TableVersion restart() {
    store.close();
    store = FolderStore.open(folder, Stores.MANUAL);
    return store.snapshot().table(1);
  }
}
