package io.serai.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresPrograms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Network namespaces on a bridge, which is made in the namespace of this process. */
final class Network implements AutoCloseable {
  static final String BRIDGE_ADDRESS = "10.0.0.254";

  private static final String NOBODY = "02:00:00:00:00:00";

  /** Each keeps a namespace alive until its input ends. */
  private final List<Process> holders = new ArrayList<>();

  /** Refuses to work in the given namespace, which is the machine's own. */
  Network(int size, String machinesNamespace) throws IOException {
    assertThat(namespace()).isNotEqualTo(machinesNamespace);
    ip(
        List.of(),
        "link set lo up",
        "link add hub type bridge",
        "address add " + BRIDGE_ADDRESS + "/24 dev hub",
        "link set hub up");
    for (int host = 0; host < size; host++) {
      Process holder = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo; exec cat").start();
      holders.add(holder);
      assertThat(holder.getInputStream().read()).as("the namespace is made").isEqualTo('\n');
      ip(
          List.of(),
          "link add to%d type veth peer name wire netns %d".formatted(host, holder.pid()),
          "link set to%d master hub up".formatted(host));
      ip(
          enter(host),
          "link set lo up",
          "address add " + address(host) + "/24 dev wire",
          "link set wire up");
    }
  }

  static String namespace() throws IOException {
    return Files.readSymbolicLink(Path.of("/proc/self/ns/net")).toString();
  }

  static String address(int host) {
    return "10.0.0." + (host + 1);
  }

  ProcessBuilder on(int host, ProcessBuilder command) {
    command.command().addAll(0, enter(host));
    return command;
  }

  /** What either sends to the other is lost without a word. Both still reach all else. */
  void cut(int one, int other) {
    String loss = "neighbour replace %s dev wire lladdr " + NOBODY + " nud permanent";
    ip(enter(one), loss.formatted(address(other)));
    ip(enter(other), loss.formatted(address(one)));
  }

  void heal() {
    for (int host = 0; host < holders.size(); host++) {
      ip(enter(host), "neighbour flush dev wire nud permanent");
    }
  }

  @Override
  public void close() {
    holders.forEach(Process::destroy);
  }

  private List<String> enter(int host) {
    return List.of("nsenter", "--net", "--target=" + holders.get(host).pid());
  }

  private static void ip(List<String> where, String... commands) {
    for (String command : commands) {
      List<String> words = new ArrayList<>(where);
      words.addAll(List.of(("ip " + command).split(" ")));
      PostgresPrograms.run(new ProcessBuilder(words));
    }
  }
}
