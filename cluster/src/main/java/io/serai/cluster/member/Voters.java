package io.serai.cluster.member;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.common.net.HostAndPort;
import io.serai.core.error.SqlState;
import io.serai.core.thread.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Those of whom a leader needs a majority: the listed members, and those with a file in the folder.
 * They decide who may try to lead. What is committed depends on the folder's epochs alone.
 */
final class Voters implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Voters.class);
  private static final int SECONDS_BETWEEN_LOOKUPS = 2;

  private final Path directory;
  private final Seat seat;

  /** A name server may take seconds to say that a host is gone, and nothing waits for that. */
  private final ScheduledExecutorService lookups =
      Executors.newSingleThreadScheduledExecutor(Threads.named("voters"));

  private volatile List<HostAndPort> names;
  private volatile Map<HostAndPort, InetSocketAddress> addresses = Map.of();

  @SuppressWarnings("FutureReturnValueIgnored") // A name that is not found is no failure.
  Voters(Path directory, Seat seat) {
    this.directory = directory;
    this.seat = seat;
    this.names = List.of();
    try {
      Files.createDirectories(directory);
      read();
    } catch (IOException failure) {
      throw SqlState.IO_ERROR
          .error("cannot read the voters in " + directory)
          .detail(failure.toString());
    }
    lookups.scheduleWithFixedDelay(this::lookUp, 0, SECONDS_BETWEEN_LOOKUPS, TimeUnit.SECONDS);
  }

  Path directory() {
    return directory;
  }

  /** Reads the folder again. If that fails, the voters stay as they were. */
  void refresh() {
    try {
      read();
    } catch (IOException | DirectoryIteratorException failure) {
      LOG.debug("The voters could not be read", failure);
    }
  }

  /** How many make a majority. Whoever is present counts as a voter. */
  int majority(List<Peer> present) {
    return (present.size() + absentFrom(present).size()) / 2 + 1;
  }

  boolean haveMajority(List<Peer> present) {
    if (present.size() < majority(present)) {
      // The one that has just left may have withdrawn.
      refresh();
    }
    return present.size() >= majority(present);
  }

  /** The voters that are not among some members. Two names of one address are one voter. */
  List<HostAndPort> absentFrom(List<Peer> present) {
    Set<Object> counted = new HashSet<>();
    for (Peer peer : present) {
      counted.add(peer.name());
      counted.add(peer.address());
    }
    List<HostAndPort> absent = new ArrayList<>();
    for (HostAndPort name : names) {
      InetSocketAddress address = addresses.get(name);
      if (counted.add(name) && (address == null || counted.add(address))) {
        absent.add(name);
      }
    }
    return absent;
  }

  void enrol() {
    try {
      if (Files.notExists(ownFile())) {
        Files.write(ownFile(), new byte[0]);
      }
    } catch (IOException failure) {
      LOG.debug("This member could not enrol, and will try again", failure);
    }
  }

  /** Withdraws this member. */
  @Override
  public void close() {
    lookups.shutdownNow();
    try {
      Files.deleteIfExists(ownFile());
    } catch (IOException failure) {
      LOG.warn("This member stays a voter until {} is deleted: {}", ownFile(), failure.toString());
    }
  }

  private synchronized void read() throws IOException {
    Set<HostAndPort> all = new LinkedHashSet<>(seat.listed());
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        try {
          HostAndPort name = HostAndPort.fromString(file.getFileName().toString());
          if (name.hasPort()) {
            all.add(name);
          }
        } catch (IllegalArgumentException foreign) {
          LOG.debug("{} names no member", file, foreign);
        }
      }
    }
    names = List.copyOf(all);
  }

  private void lookUp() {
    addresses = names.stream().collect(toUnmodifiableMap(name -> name, Seat::resolve));
  }

  private Path ownFile() {
    return directory.resolve(seat.name().toString());
  }
}
