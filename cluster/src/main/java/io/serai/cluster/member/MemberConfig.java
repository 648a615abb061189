package io.serai.cluster.member;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.hazelcast.config.AdvancedNetworkConfig;
import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.ServerSocketEndpointConfig;
import com.hazelcast.spi.properties.ClusterProperty;
import com.hazelcast.spi.properties.HazelcastProperty;
import io.serai.cluster.jet.JetSpread;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Map;

/** How a member sets Hazelcast up: it talks to other members, on one address, and does no more. */
public final class MemberConfig {
  private static final int CONNECT_SECONDS = 2;

  private static final Map<HazelcastProperty, Object> CLOSED =
      Map.of(
          ClusterProperty.SOCKET_BIND_ANY, false,
          ClusterProperty.PHONE_HOME_ENABLED, false,
          ClusterProperty.ENABLE_JMX, false,
          ClusterProperty.SHUTDOWNHOOK_ENABLED, false,
          ClusterProperty.HEALTH_MONITORING_LEVEL, "OFF",
          // The details include the cluster's name.
          ClusterProperty.LOGGING_ENABLE_DETAILS, false);

  /** In seconds. A member that is wrongly taken for lost costs time, and never data. */
  private static final Map<HazelcastProperty, Object> PROMPT =
      Map.of(
          ClusterProperty.HEARTBEAT_INTERVAL_SECONDS, 1,
          ClusterProperty.MAX_NO_HEARTBEAT_SECONDS, 5,
          // Also a count of tries, which must last until the others miss the oldest too.
          ClusterProperty.MASTERSHIP_CLAIM_TIMEOUT_SECONDS, 30,
          ClusterProperty.MEMBER_LIST_PUBLISH_INTERVAL_SECONDS, 5,
          ClusterProperty.WAIT_SECONDS_BEFORE_JOIN, 0,
          ClusterProperty.CONNECT_ALL_WAIT_SECONDS, 2,
          ClusterProperty.MERGE_FIRST_RUN_DELAY_SECONDS, 1,
          ClusterProperty.MERGE_NEXT_RUN_DELAY_SECONDS, 2,
          ClusterProperty.MAX_JOIN_MERGE_TARGET_SECONDS, 5);

  /** Hazelcast holds no data here, so these pools are all but idle. */
  private static final Map<HazelcastProperty, Object> FEW_THREADS =
      Map.of(
          ClusterProperty.PARTITION_OPERATION_THREAD_COUNT, 2,
          ClusterProperty.EVENT_THREAD_COUNT, 1);

  /** After so many heartbeats, one of two members that cannot reach each other is dropped. */
  private static final int HEARTBEATS_APART = 5;

  private MemberConfig() {}

  /** For a member at an address, which looks for its cluster among some others. */
  public static Config of(
      String clusterName, InetSocketAddress own, Collection<HostAndPort> others) {
    // Some of Hazelcast's classes log before they have seen a configuration.
    System.setProperty(ClusterProperty.LOGGING_TYPE.getName(), "slf4j");
    Config config = new Config().setClusterName(clusterName);
    config.setInstanceName(
        "serai-" + InetAddresses.toAddrString(own.getAddress()) + "-" + own.getPort());
    set(config, CLOSED);
    set(config, PROMPT);
    set(config, FEW_THREADS);
    set(
        config,
        Map.of(
            ClusterProperty.PARTIAL_MEMBER_DISCONNECTION_RESOLUTION_HEARTBEAT_COUNT,
            HEARTBEATS_APART));
    listen(config, own);
    join(config.getAdvancedNetworkConfig().getJoin(), others);
    config.getMetricsConfig().setEnabled(false);
    config
        .getManagementCenterConfig()
        .setScriptingEnabled(false)
        .setConsoleEnabled(false)
        .setDataAccessEnabled(false);
    AllowedClasses.enforce(config.getSerializationConfig());
    JetSpread.configure(config);
    return config;
  }

  /** With the members' endpoint alone, there is none for clients, REST or memcache. */
  private static void listen(Config config, InetSocketAddress own) {
    config.setProperty("hazelcast.local.localAddress", own.getAddress().getHostAddress());
    ServerSocketEndpointConfig endpoint = new ServerSocketEndpointConfig();
    endpoint.setPort(own.getPort()).setPortAutoIncrement(false).setReuseAddress(true);
    endpoint.setSocketConnectTimeoutSeconds(CONNECT_SECONDS).setSocketTcpNoDelay(true);
    AdvancedNetworkConfig network = config.getAdvancedNetworkConfig();
    network.setEnabled(true).setMemberEndpointConfig(endpoint);
  }

  private static void join(JoinConfig join, Collection<HostAndPort> others) {
    join.getMulticastConfig().setEnabled(false);
    join.getAutoDetectionConfig().setEnabled(false);
    // Members that start together wait this long before they agree on which is the oldest.
    join.getTcpIpConfig().setEnabled(true).setConnectionTimeoutSeconds(1);
    others.forEach(other -> join.getTcpIpConfig().addMember(other.toString()));
  }

  private static void set(Config config, Map<HazelcastProperty, Object> properties) {
    properties.forEach(
        (property, value) -> config.setProperty(property.getName(), value.toString()));
  }
}
