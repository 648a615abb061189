package io.serai.warehouse.jmx;

import static io.serai.warehouse.Figure.Unit.BYTES;
import static io.serai.warehouse.Figure.Unit.FRACTION;
import static io.serai.warehouse.Figure.Unit.TEXT;
import static io.serai.warehouse.Figure.Unit.WORD;

import org.jspecify.annotations.Nullable;

/** {@code serai:type=Member}. */
@About("A member of the cluster, or a single node.")
public interface MemberMXBean {
  @Published(key = "sql_address", unit = TEXT, about = "Where it takes SQL connections")
  @Nullable String getSqlAddress();

  @Published(key = "role", unit = WORD, about = "Whether it is the leader or a follower")
  String getRole();

  @Published(key = "epoch", about = "The number of the leader's term")
  long getEpoch();

  @Published(
      key = "state_bytes",
      unit = BYTES,
      about = "What the operators of views hold there, on the heap and on disk")
  long getStateBytes();

  @Published(key = "state_share", unit = FRACTION, about = "Its part of all members' state")
  double getStateShare();

  @Published(key = "source_routes", about = "The routes of sources that it runs")
  int getSourceRouteCount();
}
