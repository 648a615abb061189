package io.serai.warehouse.member;

import io.serai.catalog.Source;
import io.serai.core.route.RunningRoutes;
import io.serai.warehouse.Members;
import io.serai.warehouse.engine.Engine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The members that serve a warehouse. Until it is told of a cluster, that is this node alone. */
public final class Roster {
  private final Engine engine;
  private final List<Consumer<List<String>>> listeners = new CopyOnWriteArrayList<>();
  private volatile @Nullable Members cluster;
  private volatile @Nullable String ownSqlAddress;

  Roster(Engine engine) {
    this.engine = engine;
  }

  public void setSqlAddress(String address) {
    ownSqlAddress = address;
  }

  public synchronized void set(Members members) {
    List<String> left = addresses(cluster);
    left.removeAll(addresses(members));
    cluster = members;
    listeners.forEach(listener -> listener.accept(left));
  }

  /** Has a listener told of each change, with the addresses of the members that have left by it. */
  public void onChange(Consumer<List<String>> listener) {
    listeners.add(listener);
  }

  public List<MemberStatus> present() {
    Members members = cluster;
    if (members == null) {
      long bytes = engine.maintainer().stateBytes();
      return List.of(new MemberStatus(null, ownSqlAddress, true, null, bytes, 1.0, sourceRoutes()));
    }
    long[] bytes =
        members.present().stream().mapToLong(it -> it.stateBytes().getAsLong()).toArray();
    List<MemberStatus> all = new ArrayList<>();
    for (int i = 0; i < bytes.length; i++) {
      Members.Member member = members.present().get(i);
      boolean isLeader = member.address().equals(members.leader());
      all.add(
          new MemberStatus(
              member.address(),
              member.sqlAddress(),
              isLeader,
              members.epoch(),
              bytes[i] < 0 ? null : bytes[i],
              share(bytes[i], bytes),
              isLeader ? sourceRoutes() : 0));
    }
    return all;
  }

  public List<String> absent() {
    Members members = cluster;
    return members == null ? List.of() : members.absent();
  }

  /** Shares add up to 1, so those of no state at all are equal. */
  private static @Nullable Double share(long own, long[] all) {
    long total = 0;
    for (long bytes : all) {
      if (bytes < 0) {
        return null;
      }
      total += bytes;
    }
    return total == 0 ? 1.0 / all.length : (double) own / total;
  }

  private int sourceRoutes() {
    Collection<Source> sources = engine.catalog().sources();
    return (int)
        RunningRoutes.of(engine.folder()).stream()
            .filter(route -> sources.stream().map(Source::identity).anyMatch(route::belongsTo))
            .count();
  }

  private static List<String> addresses(@Nullable Members members) {
    List<String> addresses = new ArrayList<>();
    if (members != null) {
      members.present().forEach(member -> addresses.add(member.address()));
    }
    return addresses;
  }
}
