package io.serai.server.port;

import io.netty.util.NetUtil;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.util.Locale;

/** What both kinds of listening socket need of their addresses. */
final class Addresses {
  private Addresses() {}

  /** Left to itself, Java would listen for IPv4 through a socket of IPv6. */
  static StandardProtocolFamily family(InetSocketAddress address) {
    return address.getAddress() instanceof Inet4Address
        ? StandardProtocolFamily.INET
        : StandardProtocolFamily.INET6;
  }

  static SeraiException cannotListen(String name, InetSocketAddress address, Throwable cause) {
    return SqlState.IO_ERROR
        .error(
            "cannot listen for %s on %s: %s"
                .formatted(
                    name.toUpperCase(Locale.ROOT),
                    NetUtil.toSocketAddressString(address),
                    cause.getMessage()))
        .hint("Stop what uses the port, or choose another with --" + name + "-port or --listen.");
  }
}
