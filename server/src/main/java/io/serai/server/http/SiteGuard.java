package io.serai.server.http;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.serai.core.error.SqlState;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps the pages of other sites from using a visitor's browser to reach this server. */
final class SiteGuard {
  private static final Set<String> OWN_FETCHES = Set.of("", "same-origin", "none");
  private static final Pattern SCHEME = Pattern.compile("^https?://");

  private final Set<String> names;
  private final boolean takesAnyName;

  /** On a network, the machine's names are not known unless they are given. */
  SiteGuard(InetAddress listen, List<String> names) {
    this.names =
        names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    this.takesAnyName = names.isEmpty() && !listen.isLoopbackAddress();
  }

  /** Refuses a name that somebody else has pointed at this machine. */
  void checkHost(Exchange exchange) {
    String host = nameIn(exchange.header(HttpHeaderNames.HOST));
    if (!takesAnyName && !names.contains(host) && !isOwn(host, exchange)) {
      throw SqlState.INSUFFICIENT_PRIVILEGE
          .error("this server does not answer to the host name \"" + host + "\"")
          .hint("Use localhost, or start Serai with --http-host for that name.");
    }
  }

  void checkOrigin(Exchange exchange) {
    String origin = SCHEME.matcher(exchange.header(HttpHeaderNames.ORIGIN)).replaceFirst("");
    String site = exchange.header("sec-fetch-site");
    // A proxy may rewrite Host, and the browser's own word on the site is then all there is.
    boolean isProxied = site.equals("same-origin") && names.contains(nameIn(origin));
    boolean isOwnOrigin =
        origin.isEmpty() || origin.equalsIgnoreCase(exchange.header(HttpHeaderNames.HOST));
    if (!OWN_FETCHES.contains(site) || !(isOwnOrigin || isProxied)) {
      throw SqlState.INSUFFICIENT_PRIVILEGE
          .error("requests from the pages of another site are refused")
          .hint("Behind a proxy, pass on the Host header, and give its name to --http-host.");
    }
  }

  private static boolean isOwn(String host, Exchange exchange) {
    if (!InetAddresses.isInetAddress(host)) {
      return host.isEmpty() || host.equals("localhost");
    }
    InetAddress address = InetAddresses.forString(host);
    return address.isLoopbackAddress()
        || address.equals(exchange.localAddress().getAddress())
        // A member of the cluster has relayed a request for its own address.
        || address.equals(exchange.peerAddress().getAddress());
  }

  private static String nameIn(String authority) {
    try {
      return HostAndPort.fromString(authority).getHost().toLowerCase(Locale.ROOT);
    } catch (IllegalArgumentException malformed) {
      return authority;
    }
  }
}
