package io.serai.storage;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.memory.Allowance;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.storage.folder.Disk;
import io.serai.storage.table.ChunkLimits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What the tests of this module share. */
final class Stores {
  /** So small that a few hundred rows cross every kind of boundary, and all that can spill does. */
  static final Limits TINY =
      new Limits(
          new ChunkLimits(64, 2000, 200, 40, new Allowance(0)),
          512,
          16_000,
          40_000,
          4000,
          8000,
          2000);

  /** Small chunks, records and segments, but no checkpoint unless it is asked for. */
  static final Limits MANUAL =
      new Limits(TINY.chunk(), 256, 4000, Long.MAX_VALUE / 2, Long.MAX_VALUE, 8000, 2000);

  /** An id, which is the key, and a name. */
  static final Layout NAMES =
      new Layout(List.of(1, 2), List.of(Type.BIGINT, Type.TEXT), List.of(1));

  private Stores() {}

  /** Commits, and returns the result without ever closing it. */
  static Snapshot commit(Store store, Consumer<Commit> steps) {
    long timestamp = store.snapshot().timestamp() + 1;
    Commit commit = store.begin();
    steps.accept(commit);
    return commit.finish(timestamp);
  }

  /** Rows of {@link #NAMES} with the ids {@code from} (inclusive) to {@code to} (exclusive). */
  static List<String> names(int weight, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(id -> Rows.row(weight, List.of("" + id, "name number " + id)))
        .toList();
  }

  static List<Path> files(Path folder, String directory) throws IOException {
    return Disk.list(folder.resolve(directory));
  }

  /** What writers have in their work directories. */
  static List<Path> workFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("epochs"))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  /** The files under a directory, with a character for each byte. */
  static Map<Path, String> contents(Path folder, String directory) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder.resolve(directory))) {
      // Closing the lock's file would release it.
      for (Path file :
          files.filter(Files::isRegularFile).filter(it -> !it.endsWith("lock")).toList()) {
        contents.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return contents;
  }

  /** Copies a folder. Of an idle store, that is what a crash would leave. */
  static Path copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(file -> !file.endsWith("lock")).toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    }
    return to;
  }

  static void assertFails(ThrowingCallable call, SqlState state, String message) {
    assertThatThrownBy(call)
        .hasMessageContaining(message)
        .matches(e -> e instanceof SeraiException error && error.state() == state, state.name())
        .matches(e -> ((SeraiException) e).problem().hint() != null, "has a hint");
  }
}
