package io.serai.benchmarks.steady;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.acceptance.SeraiProcess;
import java.io.File;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Watches a server from outside, through Linux's {@code /proc}, and asks it for no collection. */
final class Gauges {
  private static final Pattern PAUSE = Pattern.compile("Pause .*M->(\\d+)M\\S* ([\\d.]+)ms");
  private static final Pattern NAMELESS_MAPPING =
      Pattern.compile("(?m)^(\\w+)-(\\w+) \\S+ (\\w+) \\S+ \\d+ +(.* \\(deleted\\))$");

  private final SeraiProcess server;
  private final Path gcLog;
  private final Path process;
  private final HttpClient http = HttpClient.newHttpClient();
  private int pausesSeen;

  /** A pause of the garbage collector, and the heap that was in use after it. */
  record Pause(long heapMegabytes, double millis) {}

  Gauges(SeraiProcess server, Path gcLog) {
    this.server = server;
    this.gcLog = gcLog;
    this.process = Path.of("/proc", Long.toString(server.process().pid()));
  }

  /** Those since the last call. */
  List<Pause> pauses() throws IOException {
    List<Pause> pauses =
        PAUSE
            .matcher(Files.readString(gcLog))
            .results()
            .skip(pausesSeen)
            .map(it -> new Pause(Long.parseLong(it.group(1)), Double.parseDouble(it.group(2))))
            .toList();
    pausesSeen += pauses.size();
    return pauses;
  }

  /** The exception: this stops the server for a full collection. */
  long liveHeapBytes() throws IOException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    Process histogram =
        new ProcessBuilder(jcmd.toString(), process.getFileName().toString(), "GC.class_histogram")
            .start();
    return (long)
        number(new String(histogram.getInputStream().readAllBytes(), UTF_8), "Total +\\d+");
  }

  /** Without the page cache of mapped files. */
  double residentBytes() throws IOException {
    return 1024 * number(Files.readString(process.resolve("status")), "RssAnon:");
  }

  Duration processorTime() {
    return server.process().info().totalCpuDuration().orElseThrow();
  }

  long folderBytes() {
    return bytes(server.data().toFile());
  }

  /** The files in a directory of the data folder that have no name, but are mapped or open. */
  long namelessBytes(String directory) throws IOException {
    Map<String, Long> sizes = new HashMap<>();
    String mappings = Files.readString(process.resolve("maps"));
    for (MatchResult it : NAMELESS_MAPPING.matcher(mappings).results().toList()) {
      sizes.merge(it.group(4), hex(it, 3) + hex(it, 2) - hex(it, 1), Math::max);
    }
    for (File descriptor : entries(process.resolve("fd").toFile())) {
      try {
        String target = Files.readSymbolicLink(descriptor.toPath()).toString();
        if (target.endsWith("(deleted)")) {
          sizes.merge(target, descriptor.length(), Math::max);
        }
      } catch (NoSuchFileException closedMeanwhile) {
        // It holds nothing any more.
      }
    }
    String prefix = server.data().toRealPath().resolve(directory).toString();
    sizes.keySet().removeIf(name -> !name.startsWith(prefix));
    return sizes.values().stream().mapToLong(Long::longValue).sum();
  }

  /** A figure of {@code /metrics} that has no labels. */
  double metric(String name) throws IOException, InterruptedException {
    byte[] login = (SeraiProcess.USER + ":" + SeraiProcess.PASSWORD).getBytes(UTF_8);
    HttpRequest request =
        HttpRequest.newBuilder(server.http("/metrics"))
            .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login))
            .build();
    return number(http.send(request, HttpResponse.BodyHandlers.ofString()).body(), name);
  }

  private static double number(String text, String startOfLine) {
    return Pattern.compile("(?m)^" + startOfLine + "\\s+(\\S+)")
        .matcher(text)
        .results()
        .map(it -> Double.parseDouble(it.group(1)))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("no " + startOfLine + " in " + text));
  }

  private static long hex(MatchResult match, int group) {
    return Long.parseUnsignedLong(match.group(group), 16);
  }

  /** A file that goes meanwhile counts as empty, where a walk would fail. */
  private static long bytes(File file) {
    return file.length() + entries(file).stream().mapToLong(Gauges::bytes).sum();
  }

  private static List<File> entries(File directory) {
    File[] files = directory.listFiles();
    return files == null ? List.of() : List.of(files);
  }
}
