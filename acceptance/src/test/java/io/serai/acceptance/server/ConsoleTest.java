package io.serai.acceptance.server;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console in Chromium. The cases are in {@code src/test/node/console/pages.mjs}. */
class ConsoleTest {
  private static final Path NODE = Path.of("src/test/node");

  @Test
  void everyPageDoesItsJob(@TempDir Path folder) throws IOException, InterruptedException {
    assertThat(NODE.resolve("node_modules/playwright-core"))
        .as("scripts/test installs Playwright")
        .isDirectory();
    Path drop = Files.createDirectory(folder.resolve("drop"));
    Path report = folder.resolve("report.txt");
    try (SeraiProcess server = SeraiProcess.start(Map.of())) {
      ProcessBuilder command =
          new ProcessBuilder("node", "--test-reporter=tap", "console/pages.mjs")
              .directory(NODE.toFile())
              .redirectErrorStream(true)
              .redirectOutput(report.toFile());
      Map<String, String> environment = command.environment();
      environment.put("SERAI_URL", server.http("").toString());
      environment.put("SERAI_PASSWORD", SeraiProcess.PASSWORD);
      environment.put("SERAI_PID", Long.toString(server.process().pid()));
      environment.put("SERAI_DROP_FOLDER", drop.toString());
      Process node = command.start();
      try {
        boolean hasPassed = node.waitFor(3, MINUTES) && node.exitValue() == 0;
        String outcome = Files.readString(report);
        assertThat(hasPassed).withFailMessage(outcome).isTrue();
        assertThat(outcome).containsPattern("# pass [1-9]");
      } finally {
        node.descendants().forEach(ProcessHandle::destroy);
        node.destroy();
      }
    }
  }
}
