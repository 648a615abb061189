package io.serai.warehouse.jmx;

import io.serai.warehouse.member.MemberStatus;
import io.serai.warehouse.member.Roster;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** It may be read just as its member leaves, and then knows nothing. */
record MemberBean(Roster roster, String name) implements MemberMXBean {
  @Override
  public @Nullable String getSqlAddress() {
    return status().map(MemberStatus::sqlAddress).orElse(null);
  }

  @Override
  public String getRole() {
    return status().map(MemberStatus::role).orElse("absent");
  }

  @Override
  public long getEpoch() {
    return status().map(MemberStatus::epoch).orElse(-1L);
  }

  @Override
  public long getStateBytes() {
    return status().map(MemberStatus::stateBytes).orElse(-1L);
  }

  @Override
  public double getStateShare() {
    return status().map(MemberStatus::stateShare).orElse(-1.0);
  }

  @Override
  public int getSourceRouteCount() {
    return status().map(MemberStatus::sourceRoutes).orElse(-1);
  }

  private Optional<MemberStatus> status() {
    return roster.present().stream().filter(it -> it.name().equals(name)).findFirst();
  }
}
