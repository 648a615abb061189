package io.serai.cluster.member;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.SqlState;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * A member's place in its cluster.
 *
 * @param name as the list of members has it, which outlasts a change of address
 * @param address where its cluster port listens
 * @param listed all that it was told of, which need not include itself
 */
public record Seat(HostAndPort name, InetSocketAddress address, List<HostAndPort> listed) {
  /** Longer than the JVM remembers that a name was unknown. */
  private static final int LOOKUPS = 30;

  private static final Duration BETWEEN_LOOKUPS = Duration.ofSeconds(1);

  /** With a wildcard address, this waits a while for the member's own name to be known. */
  public static Seat find(
      InetSocketAddress listen, List<HostAndPort> listed, BooleanSupplier isStopped) {
    InetAddress host = listen.getAddress();
    for (int lookup = 1; ; lookup++) {
      Map<InetSocketAddress, HostAndPort> own = new LinkedHashMap<>();
      boolean allKnown = true;
      for (HostAndPort name : listed) {
        InetSocketAddress address = resolve(name);
        allKnown &= !address.isUnresolved();
        requireReachable(host, name, address);
        if (host.isAnyLocalAddress()
            ? isLocal(address, listen.getPort())
            : address.equals(listen)) {
          own.putIfAbsent(address, name);
        }
      }
      if (own.size() == 1) {
        InetSocketAddress address = own.keySet().iterator().next();
        return new Seat(own.values().iterator().next(), address, listed);
      }
      if (!host.isAnyLocalAddress()) {
        return new Seat(
            HostAndPort.fromParts(InetAddresses.toAddrString(host), listen.getPort()),
            listen,
            listed);
      }
      if (allKnown || !own.isEmpty() || lookup == LOOKUPS || isStopped.getAsBoolean()) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error(
                "%s of --members is this machine with the cluster port %d"
                    .formatted(own.isEmpty() ? "none" : "more than one", listen.getPort()))
            .hint("Give --listen the address by which the other members reach this one.");
      }
      Uninterruptibles.sleepUninterruptibly(BETWEEN_LOOKUPS);
    }
  }

  /** May wait for a name server, and gives an unresolved address if that knows no such host. */
  static InetSocketAddress resolve(HostAndPort name) {
    return new InetSocketAddress(name.getHost(), name.getPort());
  }

  List<HostAndPort> others() {
    return listed.stream().filter(other -> !other.equals(name)).toList();
  }

  private static void requireReachable(
      InetAddress from, HostAndPort name, InetSocketAddress address) {
    if (from.isLoopbackAddress()
        && !address.isUnresolved()
        && !address.getAddress().isLoopbackAddress()) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("the member " + name + " cannot be reached from a loopback address")
          .hint("Give --listen this machine's address on the members' network.");
    }
  }

  private static boolean isLocal(InetSocketAddress address, int port) {
    try {
      return !address.isUnresolved()
          && address.getPort() == port
          && NetworkInterface.getByInetAddress(address.getAddress()) != null;
    } catch (SocketException failure) {
      throw SqlState.IO_ERROR.error(
          "cannot list this machine's addresses: " + failure.getMessage());
    }
  }
}
