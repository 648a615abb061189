package io.serai.cluster;

import com.google.common.net.HostAndPort;
import io.serai.cluster.member.Membership;
import io.serai.cluster.member.Seat;
import io.serai.storage.SharedFolder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * This process as one member of a cluster. The leader is the oldest member of a cluster that holds
 * a majority of the voters. It alone has the warehouse open, and all run the operators of views.
 */
public final class Member {
  private final Path folder;
  private final Seat seat;
  private final BooleanSupplier isStopped;

  /**
   * Finds this member among the listed ones, and starts nothing yet.
   *
   * @param listen its cluster port. A wildcard stands for the listed address that is this
   *     machine's.
   * @param isStopped tells it when to leave
   */
  public Member(
      Path folder, InetSocketAddress listen, List<HostAndPort> listed, BooleanSupplier isStopped) {
    this.folder = folder;
    this.seat = Seat.find(listen, listed, isStopped);
    this.isStopped = isStopped;
  }

  /** The address by which the other members know this one. */
  public InetAddress address() {
    return seat.address().getAddress();
  }

  /** Joins, plays its roles until it is stopped, and leaves. The ports are those of its clients. */
  public void run(int sqlPort, int httpPort, Roles roles) {
    try (SharedFolder shared = SharedFolder.join(folder);
        Membership membership = new Membership(shared, seat, sqlPort, httpPort, isStopped)) {
      membership.run(roles);
    }
  }
}
