package io.serai.acceptance.docker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.serai.acceptance.PostgresPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads a compose file as Docker Compose does. That takes no engine. */
final class Compose {
  private Compose() {}

  /**
   * The services, with only these variables set. It throws if Compose refuses the file or warns.
   */
  static JsonNode services(String file, Map<String, String> variables, Path folder)
      throws IOException {
    Path noVariables = Files.writeString(folder.resolve("empty.env"), "");
    ProcessBuilder command =
        new ProcessBuilder(System.getenv().getOrDefault("SERAI_COMPOSE", "docker-compose"));
    command.command().addAll(List.of("--file=../docker/" + file, "--env-file=" + noVariables));
    command.command().addAll(List.of("config", "--format=json"));
    command.environment().keySet().retainAll(List.of("PATH", "HOME"));
    command.environment().put("DOCKER_HOST", "unix://" + folder.resolve("no-engine"));
    command.environment().putAll(variables);
    return new ObjectMapper().readTree(PostgresPrograms.run(command)).required("services");
  }
}
