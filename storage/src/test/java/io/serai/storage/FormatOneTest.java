package io.serai.storage;

import static io.serai.storage.Stores.NAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every release opens this folder of format 1, which must never be written again. It has every kind
 * of column encoding and of log entry, every type, a compacted chunk, two segments and a torn tail.
 */
class FormatOneTest {
  private static final Path FIXTURE = Path.of("src/test/resources/format-1");

  @Test
  void opens(@TempDir Path root) throws IOException {
    Path folder = Stores.copy(FIXTURE.resolve("warehouse"), root.resolve("warehouse"));
    List<String> expected = Files.readAllLines(FIXTURE.resolve("contents.txt"));
    // With small chunks, those of the fixture are not joined, and their own bounds are used.
    try (FolderStore store = FolderStore.open(folder, Stores.MANUAL)) {
      assertThat(describe(store.snapshot())).containsExactlyInAnyOrderElementsOf(expected);
      Layout everyType = store.snapshot().table(2).layout();
      assertThat(everyType.types())
          .contains(Type.numeric(12, 2), Type.enumeration("mood", List.of("sad", "glad")))
          .contains(Type.of(Kind.CHAR, 3));
      assertThat(store.snapshot().table(1).layout()).isEqualTo(NAMES);
      Selection.Bound from = new Selection.Bound(1, Value.of(Type.BIGINT, 127), null);
      assertThat(
              Rows.sent(
                  sink ->
                      store
                          .snapshot()
                          .table(1)
                          .scan(new Selection(List.of(1), List.of(from)), sink)))
          .contains("+1 127")
          .doesNotContain("+1 0");
      store.checkpoint();
    }
    try (FolderStore store = FolderStore.open(folder)) {
      assertThat(describe(store.snapshot())).containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  static List<String> describe(Snapshot snapshot) {
    List<String> lines = new ArrayList<>(List.of("timestamp " + snapshot.timestamp()));
    for (String fact : List.of("checkpointed", "logged", "removed", "torn")) {
      lines.add("fact " + fact + " " + snapshot.fact(fact));
    }
    for (long id = 1; id <= 6; id++) {
      TableVersion table = snapshot.table(id);
      String prefix = "table " + id + " ";
      (table == null ? List.of("absent") : Rows.scan(table))
          .forEach(row -> lines.add(prefix + row));
    }
    return lines;
  }
}
