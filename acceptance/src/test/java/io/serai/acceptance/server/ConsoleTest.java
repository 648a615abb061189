package io.serai.acceptance.server;

import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console in Chromium. The cases are in {@code src/test/node/console/pages.mjs}. */
class ConsoleTest {
  @Test
  void everyPageDoesItsJob(@TempDir Path folder) throws IOException, InterruptedException {
    Path drop = Files.createDirectory(folder.resolve("drop"));
    try (SeraiProcess server = SeraiProcess.start(Map.of())) {
      String pid = Long.toString(server.process().pid());
      new BrowserScript("pages.mjs", Map.of("SERAI_PID", pid, "SERAI_DROP_FOLDER", drop.toString()))
          .assertPasses(server.http(""), folder);
    }
  }
}
