package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.serai.core.error.Outcomes;
import io.serai.core.error.SqlState;
import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Frozen tables, and the scrub that leaves nothing of them. */
class FreezeTest {
  private static final long COPY = 2;
  private static final Layout IDS = new Layout(List.of(1), List.of(Type.BIGINT), List.of(1));
  private static final Edit FREEZE = new Edit.Freeze(1, COPY, List.of(1, 2));
  private static final Edit DROP_NAMES = new Edit.Reshape(1, IDS, Map.of());

  /** Every name starts so, and even a compressed page spells it once. */
  private static final String SECRET = "name number";

  @TempDir Path folder;
  private FolderStore store;

  @BeforeEach
  void load() {
    store = FolderStore.open(folder, Stores.MANUAL);
    Stores.commit(store, commit -> commit.createTable(1, NAMES));
    apply(Rows.edit(1, NAMES, names(1, 0, 300)));
    store.checkpoint();
    apply(Rows.edit(1, NAMES, names(-1, 0, 10)));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void sharesTheFilesOutlivesTheOriginalAndThenFreesThem() throws IOException {
    Map<Path, String> files = Stores.contents(folder, "chunks");
    apply(FREEZE, Rows.edit(1, NAMES, names(-1, 10, 20)));
    store.checkpoint();
    assertThat(Stores.contents(folder, "chunks")).isEqualTo(files);

    apply(Rows.edit(1, NAMES, names(-1, 20, 250)), Rows.edit(1, NAMES, names(1, 300, 400)));
    Stores.commit(store, commit -> commit.dropTable(1));
    store.checkpoint();
    restart();
    assertThat(Stores.contents(folder, "chunks")).isEqualTo(files);
    TableVersion copy = store.snapshot().table(COPY);
    assertThat(copy.layout()).isEqualTo(Layout.bag(NAMES.types()));
    assertThat(copy.rowCount()).isEqualTo(290);
    assertThat(Rows.scan(copy)).isEqualTo(names(1, 10, 300));

    Stores.commit(store, commit -> commit.dropTable(COPY));
    store.checkpoint();
    assertThat(Stores.files(folder, "chunks")).isEmpty();
  }

  @Test
  void takesNoEdit() {
    apply(FREEZE);
    store.checkpoint();
    restart();
    Commit commit = store.begin();
    assertThatIllegalStateException().isThrownBy(() -> commit.apply(new Edit.Truncate(COPY)));
  }

  @Test
  void ofADerivedTableIsDurable() {
    Stores.commit(store, commit -> commit.createDerivedTable(3, NAMES));
    apply(
        Rows.edit(3, NAMES, "+1 1|cat", "+1 2|cat", "+1 3|NULL"),
        new Edit.Freeze(3, COPY, List.of(2)),
        new Edit.Truncate(3));
    restart();
    assertThat(store.snapshot().table(3)).isNull();
    assertThat(Rows.scan(store.snapshot().table(COPY)))
        .containsExactlyInAnyOrder("+2 cat", "+1 NULL");
  }

  @Test
  void aScrubKeepsWhatACopyReadsAndLeavesNothingOnceThatIsDropped() throws IOException {
    apply(Rows.edit(1, NAMES, names(1, 300, 305)), FREEZE, DROP_NAMES);
    store.scrub();
    restart();
    Snapshot older = store.snapshot();
    assertThat(filesWithSecret(folder)).isNotEmpty();

    Stores.commit(store, commit -> commit.dropTable(COPY));
    store.scrub();

    assertThat(filesWithSecret(folder)).isEmpty();
    assertThat(Rows.scan(older.table(COPY))).isEqualTo(names(1, 10, 305));
    TableVersion last = apply(Rows.edit(1, IDS, "-1 10", "+1 400")).table(1);
    assertThat(Rows.changes(older.table(1), last)).containsExactly("-1 10", "+1 400");
    restart();
    assertThat(Rows.scan(store.snapshot().table(1))).isEqualTo(Rows.scan(last)).hasSize(295);
  }

  @Test
  void aScrubRemovesADroppedColumnFromTheLogAndItsFillFromTheCheckpoint() throws IOException {
    Layout filled = new Layout(List.of(1, 3), NAMES.types(), NAMES.key());
    Snapshot older =
        apply(
            Rows.edit(1, NAMES, names(1, 300, 305)),
            new Edit.Reshape(1, filled, Map.of(3, Rows.value(Type.TEXT, SECRET))));
    store.checkpoint();
    apply(Rows.edit(1, filled, names(1, 305, 306)), DROP_NAMES);
    store.scrub();
    assertThat(filesWithSecret(folder)).isEmpty();
    assertThat(Rows.scan(older.table(1))).contains("+1 304|" + SECRET);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStartMakesTheScrubThatACrashPrevented(boolean checkpointed, @TempDir Path copies)
      throws IOException {
    apply(Rows.edit(1, NAMES, names(1, 300, 305)), FREEZE, DROP_NAMES);
    // This leaves one empty segment, which the drop then goes to.
    store.scrub();
    Path crashed = Stores.copy(folder, copies.resolve("crashed"));
    Stores.commit(store, commit -> commit.dropTable(COPY));
    store.close();
    Path segment = Stores.files(folder, "log").get(0);
    Files.write(crashed.resolve(folder.relativize(segment)), Files.readAllBytes(segment));
    Path opened = checkpointed ? folder : crashed;
    assertThat(filesWithSecret(opened)).isNotEmpty();

    store = FolderStore.open(opened, Stores.MANUAL);

    assertThat(filesWithSecret(opened)).isEmpty();
    assertThat(store.snapshot().table(1).rowCount()).isEqualTo(295);
    store.close();
    List<Path> segments = Stores.files(opened, "log");
    store = FolderStore.open(opened, Stores.MANUAL);
    assertThat(Stores.files(opened, "log")).as("the log after another start").isEqualTo(segments);
  }

  @Test
  void scrubsRunBesideCommitsAndIgnoreAnInterrupt() throws IOException {
    apply(DROP_NAMES);
    CompletableFuture<Void> scrubs =
        CompletableFuture.runAsync(
            () -> {
              Thread.currentThread().interrupt();
              for (int i = 0; i < 5; i++) {
                store.scrub();
              }
            },
            task -> new Thread(task).start());
    int next = 300;
    for (; !scrubs.isDone(); next++) {
      apply(Rows.edit(1, IDS, "-1 " + (next - 290), "+1 " + next));
    }
    scrubs.join();
    store.close();
    assertThat(filesWithSecret(folder)).isEmpty();
    store = FolderStore.open(folder, Stores.MANUAL);
    assertThat(Rows.scan(store.snapshot().table(1)))
        .isEqualTo(IntStream.range(next - 290, next).mapToObj(id -> "+1 " + id).toList());
  }

  @Test
  void aScrubThatWaitsForACommitFailsWhenTheStoreCloses() {
    store.begin();
    CompletableFuture<Void> scrub =
        CompletableFuture.runAsync(store::scrub, task -> new Thread(task).start());
    store.close();
    Stores.assertFails(() -> Outcomes.await(scrub), SqlState.ADMIN_SHUTDOWN, "is closed");
  }

  private static List<Path> filesWithSecret(Path root) throws IOException {
    Map<Path, String> files = Stores.contents(root, ".");
    return files.keySet().stream().filter(file -> files.get(file).contains(SECRET)).toList();
  }

  private Snapshot apply(Edit... edits) {
    return Stores.commit(store, commit -> List.of(edits).forEach(commit::apply));
  }

  private void restart() {
    store.close();
    store = FolderStore.open(folder, Stores.MANUAL);
  }
}
