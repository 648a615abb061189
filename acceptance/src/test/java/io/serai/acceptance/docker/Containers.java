package io.serai.acceptance.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Runs a compose file's services as plain processes of the packaged build. Each has a loopback
 * address in place of its container's, so it keeps its ports and is found by its name.
 */
final class Containers implements AutoCloseable {
  private final Image image = Image.read();
  private final JsonNode services;
  private final Path folder;
  private final Map<String, String> addresses = new HashMap<>();
  private final List<Process> started = new ArrayList<>();

  Containers(JsonNode services, Path folder) throws IOException {
    assertThat(image.build()).as("the packaged build, which mvn verify makes").isDirectory();
    this.services = services;
    this.folder = folder;
    String network = "127.77." + ThreadLocalRandom.current().nextInt(256) + ".";
    services
        .fieldNames()
        .forEachRemaining(it -> addresses.put(it, network + (addresses.size() + 1)));
    List<String> hosts = new ArrayList<>();
    hosts.add("127.0.0.1 localhost " + InetAddress.getLocalHost().getHostName());
    addresses.forEach((name, address) -> hosts.add(address + " " + name));
    Files.write(folder.resolve("hosts"), hosts);
  }

  String address(String service) {
    return addresses.get(service);
  }

  /** Stands in for a file or a folder that a container has mounted. */
  Path mounted(String target) {
    return folder.resolve("root" + target);
  }

  /** Has the JVM begin by printing its options, among them the size of its heap. */
  Process start(String name) throws IOException {
    JsonNode service = services.required(name);
    List<String> words = new ArrayList<>(image.command("ENTRYPOINT"));
    if (service.hasNonNull("command")) {
      service.get("command").forEach(word -> words.add(word.asText()));
    } else {
      words.addAll(image.command("CMD"));
    }
    words.replaceAll(word -> word.replace(image.installation(), image.build().toString()));
    words.replaceAll(word -> word.equals("0.0.0.0") ? address(name) : word);
    for (String target : service.path("volumes").findValuesAsText("target")) {
      words.replaceAll(word -> word.equals(target) ? mounted(target).toString() : word);
    }
    ProcessBuilder command = new ProcessBuilder(words).redirectErrorStream(true);
    Map<String, String> environment = command.environment();
    service.path("environment").forEachEntry((key, value) -> environment.put(key, value.asText()));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put(
        "SERAI_JAVA_OPTS",
        "-XX:TieredStopAtLevel=1 -XX:+PrintCommandLineFlags -Djdk.net.hosts.file="
            + folder.resolve("hosts")
            + (service.has("mem_limit") ? " -XX:MaxRAM=" + service.get("mem_limit").asText() : ""));
    Process process = command.redirectOutput(folder.resolve(name + ".log").toFile()).start();
    started.add(process);
    return process;
  }

  /** The exit code of the image's health check. */
  int checkHealth(String service) throws IOException {
    ProcessBuilder command = new ProcessBuilder("sh", "-c", image.healthCheck());
    command.environment().put("HOSTNAME", address(service));
    return command.start().onExit().join().exitValue();
  }

  void awaitHealthy(String service) {
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(200))
        .untilAsserted(() -> assertThat(checkHealth(service)).as(logs()).isZero());
  }

  String log(String service) throws IOException {
    return Files.readString(folder.resolve(service + ".log"));
  }

  private String logs() throws IOException {
    StringBuilder all = new StringBuilder();
    for (String service : addresses.keySet()) {
      if (Files.exists(folder.resolve(service + ".log"))) {
        all.append(service).append(":\n").append(log(service));
      }
    }
    return all.toString();
  }

  @Override
  public void close() {
    started.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
