package io.serai.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A server in a JVM of its own, with a temporary folder that goes when it is closed. */
public abstract class JavaServer implements AutoCloseable {
  public static final String HOST = "127.0.0.1";

  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final String name;
  private final String ready;
  private final Path folder;
  private @Nullable Process process;

  /** Takes what it prints once it is ready. */
  JavaServer(String name, String ready) throws IOException {
    this.name = name;
    this.ready = ready;
    this.folder = Files.createTempDirectory("serai-" + name.toLowerCase(Locale.ROOT));
  }

  /** The JVM's options, the main class and its arguments. */
  abstract List<String> arguments();

  abstract String classPath() throws IOException;

  /** Starts it again after {@link #kill}, on the same folder and ports. */
  public void start() {
    ProcessBuilder command = new ProcessBuilder(program("java"), "-XX:+UseSerialGC");
    command.command().addAll(arguments());
    command.redirectErrorStream(true).redirectOutput(file("server.log").toFile());
    try {
      command.environment().put("CLASSPATH", classPath());
      process = command.start();
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (!log().contains(ready)) {
        if (!process.isAlive() || deadline - System.nanoTime() < 0) {
          kill();
          throw new IllegalStateException(name + " did not start:\n" + log());
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends SIGKILL, and waits for the end. */
  public void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  @Override
  public synchronized void close() {
    kill();
    try {
      if (Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  final Path file(String fileName) {
    return folder.resolve(fileName);
  }

  /** One of this JDK's. */
  static String program(String program) {
    return Path.of(System.getProperty("java.home"), "bin", program).toString();
  }

  static ServerSocket freePort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }

  private String log() throws IOException {
    return new String(Files.readAllBytes(file("server.log")), UTF_8);
  }
}
