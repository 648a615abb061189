package io.serai.cluster.member;

import com.google.common.net.HostAndPort;
import io.serai.cluster.jet.JetSpread;
import io.serai.core.error.Problem;
import io.serai.storage.FolderStore;
import io.serai.storage.SharedFolder;
import io.serai.warehouse.Members;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.util.List;

/** One member's time as the leader, with the warehouse open. */
final class Term implements AutoCloseable {
  private final Mandate mandate;
  private final FolderStore store;
  private final JetSpread spread;
  private final EmbeddedWarehouse warehouse;
  private List<Peer> present = List.of();
  private List<HostAndPort> absent = List.of();

  /** Claims the next epoch, and recovers the folder. */
  Term(SharedFolder folder, Node node, Mandate mandate) {
    this.mandate = mandate;
    this.spread = new JetSpread(node.hazelcast());
    try {
      this.store = folder.lead(mandate);
      mandate.takeOffice();
      this.warehouse = EmbeddedWarehouse.open(store, spread);
    } catch (RuntimeException failure) {
      spread.close();
      throw failure;
    }
  }

  Warehouse warehouse() {
    return warehouse;
  }

  long epoch() {
    return store.epoch();
  }

  /** Throws once the term is over, even if nothing is being committed. */
  void requireRunning() {
    Problem stopped = warehouse.engine().maintainer().stopped();
    if (stopped != null) {
      throw stopped.toException();
    }
    store.confirm();
  }

  /** Tells the warehouse of a change among the members. */
  void show(List<Peer> nowPresent, List<HostAndPort> nowAbsent) {
    if (!nowPresent.equals(present) || !nowAbsent.equals(absent)) {
      present = nowPresent;
      absent = nowAbsent;
      warehouse.setMembers(
          new Members(
              epoch(),
              mandate.holder().name().toString(),
              present.stream().map(this::describe).toList(),
              absent.stream().map(HostAndPort::toString).toList()));
    }
  }

  @Override
  public void close() {
    try {
      warehouse.close();
    } finally {
      spread.close();
    }
  }

  private Members.Member describe(Peer peer) {
    return new Members.Member(
        peer.name().toString(),
        HostAndPort.fromParts(peer.name().getHost(), peer.sql().getPort()).toString(),
        () -> spread.stateBytes(peer.id()));
  }
}
