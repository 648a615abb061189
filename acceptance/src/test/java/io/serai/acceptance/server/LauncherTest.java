package io.serai.acceptance.server;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ./serai}, in a small checkout whose "Maven" notes each build and makes a script. */
class LauncherTest {
  private static final Path PACKAGED_SCRIPT = Path.of("../server/src/main/distribution/serai");
  private static final String MAVEN =
      """
      #!/bin/sh
      echo built >>builds
      [ -f core/src/main/Broken.java ] && echo "it does not compile" && exit 1
      sleep 0.2
      mkdir -p server/target/serai/bin
      printf '#!/bin/sh\\necho "$$ $1"' >server/target/serai/bin/serai
      chmod +x server/target/serai/bin/serai
      """;

  private Path root;

  @BeforeEach
  void checkOut(@TempDir Path folder) throws IOException {
    root = Files.createDirectory(folder.resolve("with space"));
    Files.copy(Path.of("../serai"), root.resolve("serai"), COPY_ATTRIBUTES);
    for (String file : List.of("pom.xml", "core/pom.xml", "core/src/main/A.java")) {
      write(file, "");
    }
    Files.setPosixFilePermissions(
        write("tools/mvn", MAVEN), PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void twoAtOnceBuildOnceAndEachBecomesItsCommand() throws IOException {
    for (Process process : List.of(launcher().start(), launcher().start())) {
      assertThat(process.inputReader().readLine()).isEqualTo(process.pid() + " two words");
    }
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void buildsAgainOnlyForASourceThatItNeeds() throws IOException {
    Outcome.of(launcher());
    write("core/src/test/ATest.java", "");
    write("acceptance/src/main/B.java", "");
    Outcome.of(launcher());
    assertThat(builds()).isEqualTo(1);
    Files.setLastModifiedTime(root.resolve("core/src/main/A.java"), FileTime.from(Instant.now()));
    Outcome.of(launcher());
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void aFailedBuildIsShownAndNothingRuns() throws IOException {
    Outcome.of(launcher());
    write("core/src/main/Broken.java", "");
    Outcome failed = Outcome.of(launcher());
    assertThat(failed.exitCode()).isEqualTo(1);
    assertThat(failed.out()).isEmpty();
    assertThat(failed.err()).contains("it does not compile");
  }

  @ParameterizedTest
  @CsvSource({
    "--memory 1GB --data d, -Xmx819m",
    "--memory=512m --data d, -Xmx409m",
    "--data d --memory=1.5g, -Xmx1228m",
    "--memory=12 --data d, ''",
    "--data d, ''"
  })
  void thePackagedScriptSizesTheHeapByTheMemoryOption(String arguments, String heap)
      throws IOException {
    Files.setPosixFilePermissions(
        write("jdk/bin/java", "#!/bin/sh\nprintf '%s\\n' \"$@\" | grep Xmx"),
        PosixFilePermissions.fromString("rwx------"));
    ProcessBuilder command = new ProcessBuilder("sh", PACKAGED_SCRIPT.toString(), "start");
    command.command().addAll(List.of(arguments.split(" ")));
    command.environment().put("JAVA_HOME", root.resolve("jdk").toString());
    command.environment().remove("SERAI_JAVA_OPTS");

    assertThat(Outcome.of(command).out().strip()).isEqualTo(heap);
  }

  @Test
  void laterCommandsGetTheArchiveOnlyOfAPreparationThatSucceeded() throws IOException {
    String java =
        """
        #!/bin/sh
        for option; do
          case $option in
            -XX:ArchiveClassesAtExit=*) touch "${option#*=}" && exit "$STATUS" ;;
            -XX:SharedArchiveFile=*) echo "${option##*/}" ;;
          esac
        done
        """;
    Files.setPosixFilePermissions(
        write("jdk/bin/java", java), PosixFilePermissions.fromString("rwx------"));
    Path script = write("bin/serai", Files.readString(PACKAGED_SCRIPT));
    for (int status : List.of(1, 0)) {
      ProcessBuilder command = new ProcessBuilder();
      command.environment().put("JAVA_HOME", root.resolve("jdk").toString());
      command.environment().put("STATUS", Integer.toString(status));
      assertThat(Outcome.of(command.command("sh", script.toString(), "prepare")).exitCode())
          .isEqualTo(status);
      assertThat(Outcome.of(command.command("sh", script.toString(), "start")).out().strip())
          .isEqualTo(status == 0 ? "classes.jsa" : "");
    }
  }

  /** {@code ./serai} goes on if it fails, so nothing else would show that. */
  @Test
  void thePreparationRunsCleanly() throws IOException {
    Outcome outcome = Outcome.of(SeraiProcess.command("prepare"));
    assertThat(outcome.out() + outcome.err()).isEmpty();
    assertThat(outcome.exitCode()).isZero();
  }

  private ProcessBuilder launcher() {
    ProcessBuilder command = new ProcessBuilder(root.resolve("serai").toString(), "two words");
    command
        .environment()
        .put("PATH", root.resolve("tools") + File.pathSeparator + System.getenv("PATH"));
    return command;
  }

  private int builds() throws IOException {
    return Files.readAllLines(root.resolve("builds")).size();
  }

  private Path write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    return Files.writeString(root.resolve(file), text);
  }
}
