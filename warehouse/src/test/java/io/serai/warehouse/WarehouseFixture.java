package io.serai.warehouse;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse in a folder of its own, with one session, for each test. */
public abstract class WarehouseFixture {
  @TempDir protected Path folder;
  protected Warehouse warehouse;
  Session session;

  @BeforeEach
  void open() {
    warehouse = Warehouse.open(folder);
    session = warehouse.session();
  }

  @AfterEach
  void close() {
    warehouse.close();
  }

  protected void restart() {
    close();
    open();
  }

  /** Unlike the timestamp, it stands still through the engine's own chores. */
  protected long commitGroups() {
    return engine().maintainer().timelineMetrics().commitGroups();
  }

  /** Goes on with a copy of a folder that a release has written. */
  protected void openSample(String name, Path copy) throws IOException {
    Path sample = Path.of("src/test/resources", name);
    try (Stream<Path> files = Files.walk(sample)) {
      for (Path file : files.toList()) {
        Files.copy(
            file, copy.resolve(sample.relativize(file)), StandardCopyOption.REPLACE_EXISTING);
      }
    }
    folder = copy;
    restart();
  }

  /** It looks again if a checkpoint takes a file away meanwhile. */
  protected List<Path> filesWith(String text) {
    return Awaitility.await()
        .pollDelay(Duration.ZERO)
        .ignoreExceptionsMatching(it -> Throwables.getRootCause(it) instanceof NoSuchFileException)
        .until(() -> search(text), found -> true);
  }

  private List<Path> search(String text) throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(text)) {
          found.add(file);
        }
      }
    }
    return found;
  }

  protected Engine engine() {
    return ((EmbeddedWarehouse) warehouse).engine();
  }

  long idOf(String name) {
    return engine().catalog().resolve("public", name).id();
  }

  /** Runs each statement by itself, and gives the last result. */
  protected Result run(String... statements) {
    Result result = null;
    for (String statement : statements) {
      result = session.execute(statement);
    }
    return result;
  }

  protected List<String> rows(String query) {
    return rows(session.execute(query));
  }

  /** Each row as its values between bars. */
  static List<String> rows(Result result) {
    return result.rows().stream()
        .map(row -> row.values().stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }

  protected List<String> notices(String statement) {
    return session.execute(statement).notices().stream().map(Problem::message).toList();
  }

  protected Problem fails(String code, String statement) {
    return fails(code, () -> session.execute(statement));
  }

  static Problem fails(String code, Runnable action) {
    SeraiException failure = Assertions.assertThrows(SeraiException.class, action::run);
    if (!failure.state().code().equals(code)) {
      throw new AssertionError("expected " + code + " but got " + failure.problem(), failure);
    }
    return failure.problem();
  }
}
