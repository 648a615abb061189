package io.serai.storage;

import static io.serai.storage.Stores.MANUAL;
import static io.serai.storage.Stores.NAMES;
import static io.serai.storage.Stores.TINY;
import static io.serai.storage.Stores.assertFails;
import static io.serai.storage.Stores.names;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.table.Edit;
import io.serai.storage.folder.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writers that take a folder from each other, while the earlier ones go on as if they had it. */
class SharedFolderTest {
  private static final int ROWS_PER_COMMIT = 12;
  private static final Runnable ALWAYS = () -> {};

  @TempDir Path root;
  private Path folder;
  private SharedFolder shared;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @BeforeEach
  void join() {
    folder = root.resolve("data");
    shared = SharedFolder.join(folder);
  }

  @AfterEach
  void leave() {
    threads.shutdown();
    shared.close();
  }

  @Test
  void membersAndASingleNodeRefuseEachOther() {
    SharedFolder.join(folder).close();
    assertFails(() -> FolderStore.open(folder), SqlState.OBJECT_IN_USE, "in use by a cluster");
    try (FolderStore leader = lead()) {
      grow(leader, 2);
    }
    shared.close();
    try (FolderStore single = FolderStore.open(folder)) {
      assertFails(() -> SharedFolder.join(folder), SqlState.OBJECT_IN_USE, "by this process");
      grow(single, 1);
    }
    shared = SharedFolder.join(folder);
    assertRecovers(3);
  }

  @Test
  void membersMakeAMissingFolderTogether() throws Exception {
    for (int round = 0; round < 10; round++) {
      Path missing = root.resolve(round + "/data");
      Callable<SharedFolder> join = () -> SharedFolder.join(missing);
      for (Future<SharedFolder> joined : threads.invokeAll(Collections.nCopies(3, join))) {
        joined.get().close();
      }
      assertThat(missing.resolve("format")).hasContent("serai warehouse format 5");
    }
  }

  @Test
  void aDeposedStoreChangesNothing() throws IOException {
    assertFenced(old -> old::confirm);
    assertFenced(old -> () -> grow(old, 1));
    assertFenced(old -> old::checkpoint);
    assertFenced(old -> old::scrub);
    assertFenced(old -> () -> old.work().replace(folder.resolve("format"), US_ASCII.encode("")));
    assertFenced(old -> () -> old.work().delete(folder.resolve("format")));
    assertFenced(old -> () -> Stores.commit(old, commit -> commit.createDerivedTable(2, NAMES)));
  }

  @Test
  void norDoesWhatItHadBegun() throws IOException {
    assertFenced(
        old -> {
          Commit open = old.begin();
          open.apply(Rows.edit(1, NAMES, names(1, 9000, 9040)));
          // So much that it saves chunks and fills its segment.
          return () -> {
            open.apply(Rows.edit(1, NAMES, names(1, 9040, 9500)));
            open.finish(Long.MAX_VALUE);
          };
        });
    assertFenced(
        old -> {
          StagedTable table = staged(old);
          return () -> table.apply(Rows.edit(2, NAMES, names(1, 200, 400)));
        });
    // Its successor gives the numbers of those files to others.
    assertFenced(old -> staged(old)::close);
  }

  @Test
  void aCommitThatIsOvertakenJustAfterItsCheckIsKept() {
    AtomicReference<Runnable> atConfirm = new AtomicReference<>(ALWAYS);
    try (FolderStore old = shared.lead(() -> atConfirm.get().run(), MANUAL)) {
      grow(old, 2);
      atConfirm.set(() -> assertRecovers(3));
      grow(old, 1);
      assertDeposed(() -> grow(old, 1));
      assertThat(old.snapshot().timestamp()).isEqualTo(3);
    }
    assertRecovers(4);
  }

  @Test
  void aCommitWithoutAMajorityEndsTheTerm() {
    AtomicBoolean hasMajority = new AtomicBoolean(true);
    Backing confirm =
        () -> {
          if (!hasMajority.get()) {
            throw new IllegalStateException("alone");
          }
        };
    try (FolderStore store = shared.lead(confirm, MANUAL)) {
      hasMajority.set(false);
      assertDeposed(store::confirm);
      assertDeposed(() -> shared.lead(confirm));
      hasMajority.set(true);
      grow(store, 1);
      hasMajority.set(false);
      assertDeposed(() -> grow(store, 1));
      hasMajority.set(true);
      assertDeposed(store::confirm);
    }
  }

  @Test
  void aLeaderThatIsCutOffCommitsNothingBeforeItNotices() {
    AtomicInteger unanswered = new AtomicInteger();
    AtomicBoolean isCutOff = new AtomicBoolean();
    Backing slowToNotice =
        new Backing() {
          @Override
          public void confirm() {
            if (unanswered.get() == 3) {
              throw new IllegalStateException("alone");
            }
          }

          @Override
          public boolean isRenewed() {
            return !isCutOff.get() || unanswered.incrementAndGet() == 0;
          }
        };
    try (FolderStore store = shared.lead(slowToNotice, MANUAL)) {
      grow(store, 2);
      isCutOff.set(true);
      assertDeposed(() -> grow(store, 1));
    }
    assertRecovers(2);
  }

  @Test
  void aClaimThatSleptDeposesNobody() {
    for (int successors = 1; successors <= 2; successors++) {
      List<FolderStore> later = new ArrayList<>();
      int count = successors;
      // The second removes the number that the sleeper has chosen, so it can be made again.
      Backing sleep =
          () -> {
            while (later.size() < count) {
              later.add(lead());
            }
          };
      assertDeposed(() -> shared.lead(sleep));
      grow(later.get(count - 1), 1);
      later.forEach(FolderStore::close);
    }
    assertRecovers(2);
  }

  @Test
  void aRecoveryThatIsOvertakenCommitsNothing() {
    assertRecovers(0);
    AtomicInteger confirms = new AtomicInteger();
    Backing overtake =
        () -> {
          if (confirms.incrementAndGet() == 2) {
            assertRecovers(1);
          }
        };
    try (FolderStore old = shared.lead(overtake)) {
      assertDeposed(() -> grow(old, 1));
    }
    assertRecovers(2);
  }

  @Test
  void aRotationThatWasUnderWayIsSealedToo() throws IOException {
    try (FolderStore old = lead()) {
      grow(old, 1);
      Files.createFile(folder.resolve("log/0000000000000002"));
      List<Object> before = fileKeys("log");
      try (FolderStore successor = lead()) {
        assertThat(fileKeys("log")).hasSize(2).doesNotContainAnyElementsOf(before);
        grow(successor, 20);
      }
    }
    assertRecovers(21);
  }

  @Test
  void aDamagedFolderKeepsItsContents() throws IOException {
    try (FolderStore store = lead()) {
      grow(store, 3);
    }
    Path segment = Stores.files(folder, "log").get(0);
    byte[] bytes = Files.readAllBytes(segment);
    bytes[100] ^= 1;
    Files.write(segment, bytes);
    Map<Path, String> before = Stores.contents(folder, "");
    assertFails(this::lead, SqlState.DATA_CORRUPTED, "later commits follow");
    assertThat(Stores.contents(folder, "")).isEqualTo(before);
  }

  @Test
  void aLeaderLeavesTheScratchFilesOfOthers() throws IOException {
    Path scratch = Files.createTempFile(folder.resolve("staging"), "scratch", null);
    SharedFolder.join(folder).close();
    lead().close();
    assertThat(scratch).exists();
  }

  /** Each is deposed wherever it happens to be: claiming, recovering, committing or scrubbing. */
  @Test
  void rivalsLoseNothingThatWasConfirmed() throws Exception {
    int rivals = Boolean.getBoolean("serai.long") ? 300 : 30;
    AtomicInteger confirmed = new AtomicInteger();
    Random random = new Random();
    List<Future<?>> terms = new ArrayList<>();
    for (int rival = 0; rival < rivals; rival++) {
      // Opens at its claim, at the end of its recovery, or at one of its commits.
      CountDownLatch steps = new CountDownLatch(1 + random.nextInt(8));
      terms.add(threads.submit(() -> leadUntilDeposed(steps, confirmed)));
      steps.await();
      Thread.sleep(random.nextInt(3));
    }
    int commits;
    try (FolderStore last = leadAtLast()) {
      for (Future<?> term : terms) {
        term.get();
      }
      commits = commitsIn(last);
      assertThat(commits).isPositive().isGreaterThanOrEqualTo(confirmed.get());
    }
    assertRecovers(commits);
    assertThat(Disk.list(folder.resolve("epochs"))).hasSize(1);
  }

  private void leadUntilDeposed(CountDownLatch steps, AtomicInteger confirmed) {
    int known = confirmed.get();
    try (FolderStore store = shared.lead(steps::countDown, TINY)) {
      assertThat(commitsIn(store)).isGreaterThanOrEqualTo(known);
      while (true) {
        grow(store, 1);
        int commits = (int) store.snapshot().timestamp();
        confirmed.accumulateAndGet(commits, Math::max);
        if (commits % 7 == 0) {
          store.scrub();
        }
      }
    } catch (SeraiException deposed) {
      assertThat(deposed).hasMessageContaining("no longer leads");
    } finally {
      while (steps.getCount() > 0) {
        steps.countDown();
      }
    }
  }

  /** A rival that is still claiming may win at first. */
  private FolderStore leadAtLast() {
    while (true) {
      try {
        return lead();
      } catch (SeraiException overtaken) {
        assertThat(overtaken).hasMessageContaining("no longer leads");
      }
    }
  }

  private interface Sleeper {
    /** Does what comes before the store is deposed, and returns what comes after. */
    ThrowingCallable begin(FolderStore old);
  }

  private void assertFenced(Sleeper sleeper) throws IOException {
    FolderStore old = lead();
    grow(old, 6);
    old.checkpoint();
    grow(old, 1);
    int commits = commitsIn(old);
    ThrowingCallable waking = sleeper.begin(old);
    try (FolderStore successor = lead()) {
      assertThat(successor.epoch()).isGreaterThan(old.epoch());
      assertThat(commitsIn(successor)).isEqualTo(commits);
      grow(successor, 6);
      successor.checkpoint();
      Map<Path, String> before = Stores.contents(folder, "");
      assertDeposed(waking);
      old.close();
      assertThat(Stores.contents(folder, "")).isEqualTo(before);
      grow(successor, 1);
    }
    assertRecovers(commits + 7);
  }

  private static StagedTable staged(FolderStore store) {
    StagedTable table = store.stageTable(NAMES);
    table.apply(Rows.edit(2, NAMES, names(1, 0, 200)));
    return table;
  }

  private FolderStore lead() {
    return shared.lead(ALWAYS::run, MANUAL);
  }

  /** Also makes one more commit. */
  private void assertRecovers(int commits) {
    try (FolderStore store = lead()) {
      assertThat(commitsIn(store)).isEqualTo(commits);
      grow(store, 1);
    }
  }

  /** Checks that the table has exactly their rows. */
  private static int commitsIn(Store store) {
    Snapshot snapshot = store.snapshot();
    int commits = (int) snapshot.timestamp();
    if (commits > 0) {
      assertThat(Rows.scan(snapshot.table(1))).isEqualTo(names(1, 0, commits * ROWS_PER_COMMIT));
    }
    return commits;
  }

  private static void grow(Store store, int commits) {
    for (int i = 0; i < commits; i++) {
      int first = (int) store.snapshot().timestamp() * ROWS_PER_COMMIT;
      Edit rows = Rows.edit(1, NAMES, names(1, first, first + ROWS_PER_COMMIT));
      Stores.commit(
          store,
          commit -> {
            if (first == 0) {
              commit.createTable(1, NAMES);
            }
            commit.apply(rows);
          });
    }
  }

  private static void assertDeposed(ThrowingCallable call) {
    assertFails(call, SqlState.ADMIN_SHUTDOWN, "no longer leads");
  }

  private List<Object> fileKeys(String directory) throws IOException {
    List<Object> keys = new ArrayList<>();
    for (Path file : Stores.files(folder, directory)) {
      keys.add(Files.getAttribute(file, "fileKey"));
    }
    return keys;
  }
}
