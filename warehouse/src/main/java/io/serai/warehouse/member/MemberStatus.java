package io.serai.warehouse.member;

import org.jspecify.annotations.Nullable;

/**
 * One member at one moment.
 *
 * @param address that of its cluster port; a single node has none, and no epoch
 * @param sqlAddress null in a program that embeds the warehouse
 * @param stateBytes null while it is not known
 * @param stateShare from 0 to 1; null unless the bytes of every member are known
 */
public record MemberStatus(
    @Nullable String address,
    @Nullable String sqlAddress,
    boolean isLeader,
    @Nullable Long epoch,
    @Nullable Long stateBytes,
    @Nullable Double stateShare,
    int sourceRoutes) {

  /** What tells it from the others. */
  public String name() {
    return address == null ? "local" : address;
  }

  public String role() {
    return isLeader ? "leader" : "follower";
  }
}
