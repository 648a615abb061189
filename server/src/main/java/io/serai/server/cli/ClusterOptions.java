package io.serai.server.cli;

import com.google.common.net.HostAndPort;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** The options that make a server one member of a cluster. */
final class ClusterOptions {
  @Option(
      names = "--cluster-port",
      paramLabel = "PORT",
      converter = PortNumber.class,
      description = "The port for the other members of a cluster, which all share DIR.")
  private @Nullable Integer port;

  @Option(
      names = "--members",
      paramLabel = "HOST:PORT",
      split = ",",
      converter = MemberName.class,
      description = "The cluster ports of the members.")
  private List<HostAndPort> members = new ArrayList<>();

  @Option(
      names = "--trusted-network",
      description = "Allows a cluster port beyond loopback. Members send rows unencrypted.")
  private boolean isNetworkTrusted;

  /** Throws unless they are all left out, or make sense together. */
  boolean isGiven(InetAddress listen, CommandLine command) {
    if (port == null && members.isEmpty() && !isNetworkTrusted) {
      return false;
    }
    if (port == null || members.isEmpty()) {
      throw new ParameterException(
          command, "a member of a cluster needs both --cluster-port and --members");
    }
    if (port == 0) {
      throw new ParameterException(
          command, "--cluster-port cannot be 0, since the other members must know it");
    }
    if (!listen.isLoopbackAddress() && !isNetworkTrusted) {
      throw new ParameterException(
          command,
          "members send rows to each other unencrypted: add --trusted-network if nobody else can"
              + " read or change the traffic between them");
    }
    return true;
  }

  int port() {
    return Objects.requireNonNull(port);
  }

  List<HostAndPort> members() {
    return List.copyOf(members);
  }

  static final class MemberName implements ITypeConverter<HostAndPort> {
    /** Hazelcast would take a * for a range of addresses to try. */
    private static final String HOST = "[\\w.:%-]+";

    @Override
    public HostAndPort convert(String text) {
      try {
        HostAndPort name = HostAndPort.fromString(text.strip());
        if (name.getPortOrDefault(0) > 0 && name.getHost().matches(HOST)) {
          return name;
        }
      } catch (IllegalArgumentException malformed) {
        // It gets the same message.
      }
      throw new TypeConversionException("'" + text + "' is not HOST:PORT");
    }
  }
}
