package io.serai.acceptance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The tests' SQL files. A folder has one for each feature; {@code -Dserai.feature} picks one. */
public final class Scripts {
  private static final String FEATURE = System.getProperty("serai.feature", "");

  private Scripts() {}

  public static boolean isNarrowed() {
    return !FEATURE.isEmpty();
  }

  /** The text of a file beside a class, or of a folder's files in the order of their names. */
  public static String read(Class<?> beside, String name) {
    Path path = Path.of(URI.create(beside.getResource(name).toString()));
    try (Stream<Path> found = Files.walk(path)) {
      List<Path> files = found.filter(Files::isRegularFile).sorted().toList();
      StringBuilder text = new StringBuilder();
      for (Path file : files) {
        if (file.equals(path) || !isNarrowed() || file.endsWith(FEATURE + ".sql")) {
          text.append(Files.readString(file));
        }
      }
      return text.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
