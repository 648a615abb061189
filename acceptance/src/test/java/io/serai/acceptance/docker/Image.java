package io.serai.acceptance.docker;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.MoreCollectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The instructions of the Dockerfile's last stage. */
record Image(List<String> lines) {
  static Image read() throws IOException {
    String text =
        Files.readString(Path.of("../docker/Dockerfile")).replaceAll("\\s*\\\\\n\\s*", " ");
    return new Image(text.substring(text.lastIndexOf("\nFROM ")).lines().toList());
  }

  /** What follows the name of an instruction that occurs once. */
  String argument(String instruction) {
    return lines.stream()
        .filter(line -> line.startsWith(instruction + " "))
        .collect(MoreCollectors.onlyElement())
        .substring(instruction.length() + 1);
  }

  /** It fails for the form that would put a shell between Docker and the program. */
  List<String> command(String instruction) throws IOException {
    return List.of(new ObjectMapper().readValue(argument(instruction), String[].class));
  }

  String healthCheck() {
    return argument("HEALTHCHECK").split(" CMD ", 2)[1];
  }

  /** Where the image has the packaged build. */
  String installation() {
    return argument("COPY").split(" ")[2];
  }

  /** Where this checkout has it. */
  Path build() {
    return Path.of("..", argument("COPY").split(" ")[1].replaceFirst("^/src/", ""))
        .toAbsolutePath();
  }
}
