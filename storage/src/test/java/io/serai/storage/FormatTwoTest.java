package io.serai.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.table.Layout;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every release opens this folder of format 2, which must never be written again. One of its rows
 * is in a chunk, and the other in the log.
 */
class FormatTwoTest {
  private static final Layout LAYOUT =
      new Layout(
          List.of(1, 2, 3, 4, 5),
          List.of(
              Type.arrayOf(Type.INTEGER),
              Type.arrayOf(Type.of(Kind.VARCHAR, 20)),
              Type.of(Kind.INT2VECTOR),
              Type.of(Kind.REGCLASS),
              Type.arrayOf(Type.record(List.of("n", "name"), List.of(Type.OID, Type.NAME)))),
          List.of(1));

  @Test
  void opens(@TempDir Path root) throws IOException {
    Path folder = Stores.copy(Path.of("src/test/resources/format-2"), root.resolve("warehouse"));
    try (FolderStore store = FolderStore.open(folder)) {
      assertThat(store.snapshot().table(1).layout()).isEqualTo(LAYOUT);
      assertThat(Rows.scan(store.snapshot().table(1)))
          .containsExactlyInAnyOrder(
              "+1 [0:1][1:1]={{-1},{NULL}}|{a,NULL,\"longer than a word\"}|1 2|7|{\"(5,five)\"}",
              "+1 {}|{\"\"}|3|-|NULL");
    }
  }
}
