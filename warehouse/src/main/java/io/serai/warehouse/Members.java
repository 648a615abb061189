package io.serai.warehouse;

import java.util.List;
import java.util.function.LongSupplier;

/**
 * Who is in a cluster at one moment. A member's address is that of its cluster port.
 *
 * @param epoch the leader's term of office, which the folder numbers
 * @param leader the address of the member that has the warehouse open
 * @param absent the addresses of the listed members that are not in the cluster
 */
public record Members(long epoch, String leader, List<Member> present, List<String> absent) {
  public Members {
    present = List.copyOf(present);
    absent = List.copyOf(absent);
  }

  /**
   * One that is in the cluster.
   *
   * @param stateBytes what views' operators hold there by now, or a negative number if that is not
   *     known. Any thread may ask, and must not be kept waiting.
   */
  public record Member(String address, String sqlAddress, LongSupplier stateBytes) {}
}
