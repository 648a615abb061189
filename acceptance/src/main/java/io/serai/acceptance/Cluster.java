package io.serai.acceptance;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Real processes that are the members of one cluster, on a temporary folder that ends with it. */
public final class Cluster implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Path folder;
  private final String listed;
  private final List<String> arguments;
  private final Map<String, SeraiProcess> members = new LinkedHashMap<>();

  /** What the others call a member, its IP address, and how {@code serai} is run there. */
  public record Place(HostAndPort name, String host, Supplier<ProcessBuilder> serai) {
    /**
     * A free port of an address that is kept for one member, so that no client's socket takes it.
     */
    public static Place onLoopback(int number, Supplier<ProcessBuilder> serai) {
      String host = "127.0.0." + (number + 2);
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(host))) {
        return new Place(HostAndPort.fromParts(host, free.getLocalPort()), host, serai);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Starts nothing yet. Each member lists all the places, and has these further arguments. */
  public Cluster(List<Place> places, String... arguments) {
    try {
      this.folder = Files.createTempDirectory("serai-cluster");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.listed =
        places.stream().map(place -> place.name().toString()).collect(Collectors.joining(","));
    this.arguments = List.of(arguments);
    places.forEach(this::add);
  }

  /** Starts so many members on loopback, and returns once all have joined. */
  public static Cluster start(int size, String... arguments) {
    return start(size, SeraiProcess.QUICK_JVM, arguments);
  }

  /** The same in JVMs with exactly these options. */
  public static Cluster start(int size, List<String> jvmOptions, String... arguments) {
    Cluster cluster =
        new Cluster(
            IntStream.range(0, size)
                .mapToObj(
                    number -> Place.onLoopback(number, () -> SeraiProcess.command(jvmOptions)))
                .toList(),
            arguments);
    cluster.startAll();
    return cluster;
  }

  /** Starts those that are not running, and returns once all have joined. */
  public void startAll() {
    List<SeraiProcess> stopped = members().stream().filter(it -> !it.isRunning()).toList();
    stopped.forEach(SeraiProcess::begin);
    stopped.forEach(SeraiProcess::awaitReady);
    awaitLeader(members());
  }

  /** One more, which is not started and which the others do not list. */
  public SeraiProcess add(Place place) {
    List<String> all = new ArrayList<>(arguments);
    if (all.stream().noneMatch(argument -> argument.startsWith("--listen"))) {
      all.add("--listen=" + place.host());
    }
    all.add("--cluster-port=" + place.name().getPort());
    all.add("--members=" + listed);
    SeraiProcess member =
        SeraiProcess.unstarted(place.serai(), data(), Map.of(), place.host(), all);
    members.put(place.name().toString(), member);
    return member;
  }

  /** Ends a member that was added, and forgets it. */
  public void remove(SeraiProcess member) {
    members.values().remove(member);
    member.close();
  }

  public List<SeraiProcess> members() {
    return List.copyOf(members.values());
  }

  public List<SeraiProcess> allBut(SeraiProcess member) {
    return members().stream().filter(other -> !other.equals(member)).toList();
  }

  /** Waits until all members are in the cluster. */
  public SeraiProcess leader() {
    return awaitLeader(members());
  }

  /** Waits until all members are in the cluster. */
  public SeraiProcess follower() {
    return allBut(leader()).get(0);
  }

  /** Waits until each of some members answers that they alone are present, and gives the leader. */
  public SeraiProcess awaitLeader(List<SeraiProcess> present) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        List<SeraiProcess> leaders =
            present.stream().map(it -> leaderOf(present, it)).distinct().toList();
        if (leaders.size() == 1) {
          return leaders.get(0);
        }
      } catch (IllegalStateException notYet) {
        if (deadline - System.nanoTime() < 0) {
          throw new IllegalStateException("The cluster did not form:\n" + logs(), notYet);
        }
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
    }
  }

  /** The value of {@code --members}. */
  public String listed() {
    return listed;
  }

  public Path data() {
    return folder.resolve("data");
  }

  /** All that the members have printed. */
  public String logs() {
    return members.entrySet().stream()
        .map(member -> member.getKey() + ":\n" + member.getValue().log())
        .collect(Collectors.joining("\n"));
  }

  @Override
  public void close() {
    members().forEach(SeraiProcess::close);
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private SeraiProcess leaderOf(List<SeraiProcess> present, SeraiProcess asked) {
    List<String> rows = asked.query("SHOW MEMBERS");
    List<SeraiProcess> shown = new ArrayList<>();
    for (String row : rows) {
      SeraiProcess member = members.get(row.substring(0, row.indexOf('|')));
      if (row.contains("|leader|")) {
        shown.add(0, member);
      } else if (row.contains("|follower|")) {
        shown.add(member);
      }
    }
    if (shown.size() != present.size() || !shown.containsAll(present)) {
      throw new IllegalStateException("The members are " + rows);
    }
    return shown.get(0);
  }
}
