package io.serai.server.cli;

import io.serai.server.protocol.Limits;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * Where a server takes clients, and on what terms.
 *
 * @param httpHosts the names that the HTTP port answers to, besides its address
 */
record Listening(
    InetSocketAddress sql, InetSocketAddress http, List<String> httpHosts, Limits limits) {}
