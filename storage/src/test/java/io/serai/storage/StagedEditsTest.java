package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagedEditsTest {
  @TempDir Path folder;

  @Test
  void replaysInOrderFromMemoryAndFromItsFile() throws IOException {
    try (FolderStore store = FolderStore.open(folder, Stores.TINY)) {
      List<String> expected = new ArrayList<>();
      try (StagedEdits staged = store.stage()) {
        for (int round = 0; round < 12; round++) {
          for (Edit edit : edits(round)) {
            expected.add(describe(edit));
            long before = staged.bytes();
            staged.add(edit);
            assertThat(staged.bytes()).isGreaterThan(before);
          }
          List<String> replayed = new ArrayList<>();
          staged.replay(edit -> replayed.add(describe(edit)));
          assertThat(replayed).isEqualTo(expected);
          if (round == 0) {
            assertThat(Stores.workFiles(folder)).isEmpty();
          }
        }
        assertThat(Stores.workFiles(folder)).hasSize(1);
      }
      assertThat(Stores.workFiles(folder)).isEmpty();
    }
  }

  @Test
  void leftoversGoAtTheNextStart() throws IOException {
    Path crashed = folder.resolve("crashed");
    Path original = folder.resolve("original");
    try (FolderStore store = FolderStore.open(original, Stores.TINY)) {
      store.stage().add(Rows.edit(1, NAMES, Stores.names(1, 0, 200)));
      Stores.copy(original, crashed);
    }
    assertThat(Stores.workFiles(original)).isEmpty();
    assertThat(Stores.workFiles(crashed)).hasSize(1);
    Files.writeString(crashed.resolve("staging/0000000000000001"), "of an earlier release");
    FolderStore.open(crashed).close();
    assertThat(Stores.workFiles(crashed)).isEmpty();
    assertThat(crashed.resolve("staging")).isEmptyDirectory();
  }

  private static List<Edit> edits(int round) {
    return List.of(
        new Edit.BeginReload(1),
        Rows.edit(1, NAMES, "+1 " + round + "|~", "-1 5|NULL", "+1 6|a value for the heap"),
        new Edit.Truncate(2),
        Rows.edit(2, Layout.bag(List.of(Type.NUMERIC)), "+9 NaN", "-2 1.5"),
        new Edit.Freeze(2, 3, List.of(1)),
        new Edit.Reshape(2, NAMES, Map.of(2, Rows.value(Type.TEXT, "a fill for the heap"))),
        Rows.edit(2, NAMES, "+1 7|in other columns"),
        new Edit.EndReload(1));
  }

  private static String describe(Edit edit) {
    return edit instanceof Edit.Rows rows
        ? rows.table() + " " + Rows.of(rows.rows()) + rows.unchanged()
        : edit.toString();
  }
}
