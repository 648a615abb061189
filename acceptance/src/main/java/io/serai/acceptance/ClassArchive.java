package io.serai.acceptance;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import io.serai.server.cli.Main;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The classes that {@code serai prepare} loads from this JVM's class path, archived once for all
 * the servers and commands that its tests start.
 */
final class ClassArchive {
  private static final List<String> CLASS_PATH =
      Splitter.on(File.pathSeparator).splitToList(System.getProperty("java.class.path"));
  private static final Supplier<Path> ARCHIVE = Suppliers.memoize(ClassArchive::make);

  private ClassArchive() {}

  /** Only jars can be archived, so it does nothing before Maven's phase {@code package}. */
  static void addTo(ProcessBuilder java) {
    if (isJar(Main.class.getProtectionDomain().getCodeSource().getLocation().getPath())) {
      java.command().addAll(1, List.of("-XX:SharedArchiveFile=" + ARCHIVE.get(), "-Xlog:cds*=off"));
      // The class path must begin with that of the archive.
      Stream<String> folders = CLASS_PATH.stream().filter(entry -> !isJar(entry));
      java.environment().put("CLASSPATH", join(Stream.concat(jars(), folders)));
    }
  }

  private static Path make() {
    try {
      Path archive = Files.createTempFile("serai-classes", ".jsa");
      archive.toFile().deleteOnExit();
      ProcessBuilder prepare =
          new ProcessBuilder(
              JavaServer.program("java"),
              "-XX:TieredStopAtLevel=1",
              "-XX:+UseSerialGC",
              "-XX:ArchiveClassesAtExit=" + archive,
              Main.class.getName(),
              "prepare");
      prepare.environment().put("CLASSPATH", join(jars()));
      PostgresPrograms.run(prepare);
      return archive;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Stream<String> jars() {
    return CLASS_PATH.stream().filter(ClassArchive::isJar);
  }

  private static boolean isJar(String entry) {
    return entry.endsWith(".jar");
  }

  private static String join(Stream<String> entries) {
    return String.join(File.pathSeparator, entries.toList());
  }
}
