package io.serai.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds and runs the programs of the PostgreSQL that is installed on this machine. */
public final class PostgresPrograms {
  private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");
  private static final List<Path> FOLDERS = folders();

  private PostgresPrograms() {}

  /** The path of a program such as {@code psql} or {@code pgbench}. */
  public static String find(String program) {
    return FOLDERS.stream()
        .map(folder -> folder.resolve(program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException(program + " not found: scripts/test installs it"))
        .toString();
  }

  /** Runs a command to its end and returns all that it printed, or throws if it fails. */
  public static String run(ProcessBuilder command) {
    try {
      Process process = command.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command.command() + " failed:\n" + output);
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where to look: what pg_config says, then PATH, then Debian's folders, newest first. */
  private static List<Path> folders() {
    List<Path> path =
        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
            .map(Path::of)
            .toList();
    List<Path> folders = new ArrayList<>();
    path.stream()
        .map(folder -> folder.resolve("pg_config"))
        .filter(Files::isExecutable)
        .findFirst()
        .map(config -> Path.of(run(new ProcessBuilder(config.toString(), "--bindir")).strip()))
        .ifPresent(folders::add);
    folders.addAll(path);
    if (Files.isDirectory(DEBIAN_VERSIONS)) {
      try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
        versions.sorted(Comparator.reverseOrder()).forEach(at -> folders.add(at.resolve("bin")));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return folders;
  }
}
