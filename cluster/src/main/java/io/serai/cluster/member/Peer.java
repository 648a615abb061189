package io.serai.cluster.member;

import com.google.common.net.HostAndPort;
import com.hazelcast.cluster.Member;
import com.hazelcast.config.MemberAttributeConfig;
import java.net.InetSocketAddress;
import java.util.UUID;

/** A member that is in the cluster. One that has left and come back is another. */
public record Peer(Member member) {
  private static final String NAME = "name";
  private static final String SQL_PORT = "sql-port";
  private static final String HTTP_PORT = "http-port";

  /** What a member tells the others of itself. */
  static MemberAttributeConfig attributes(HostAndPort name, int sqlPort, int httpPort) {
    return new MemberAttributeConfig()
        .setAttribute(NAME, name.toString())
        .setAttribute(SQL_PORT, Integer.toString(sqlPort))
        .setAttribute(HTTP_PORT, Integer.toString(httpPort));
  }

  public HostAndPort name() {
    return HostAndPort.fromString(member.getAttribute(NAME));
  }

  public InetSocketAddress sql() {
    return at(SQL_PORT);
  }

  public InetSocketAddress http() {
    return at(HTTP_PORT);
  }

  UUID id() {
    return member.getUuid();
  }

  InetSocketAddress address() {
    return member.getSocketAddress();
  }

  private InetSocketAddress at(String port) {
    return new InetSocketAddress(
        address().getAddress(), Integer.parseInt(member.getAttribute(port)));
  }
}
