package io.serai.acceptance.server;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A file of cases in {@code src/test/node/console}, which drive the console in Chromium. */
record BrowserScript(String file, Map<String, String> environment) {
  private static final Path NODE = Path.of("src/test/node");

  /** Leaves its report in the folder. */
  void assertPasses(URI origin, Path folder) throws IOException, InterruptedException {
    assertThat(NODE.resolve("node_modules/playwright-core"))
        .as("scripts/test installs Playwright")
        .isDirectory();
    Path report = folder.resolve("report.txt");
    ProcessBuilder command =
        new ProcessBuilder("node", "--test-reporter=tap", "console/" + file)
            .directory(NODE.toFile())
            .redirectErrorStream(true)
            .redirectOutput(report.toFile());
    command.environment().putAll(environment);
    command.environment().put("SERAI_URL", origin.toString());
    command.environment().put("SERAI_PASSWORD", SeraiProcess.PASSWORD);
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
