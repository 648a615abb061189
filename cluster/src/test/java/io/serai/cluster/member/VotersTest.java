package io.serai.cluster.member;

import static io.serai.cluster.member.SeatTest.seat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.net.HostAndPort;
import com.hazelcast.cluster.Address;
import com.hazelcast.cluster.impl.MemberImpl;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VotersTest {
  @TempDir private Path folder;

  @Test
  void oneThatIsNotListedCountsFromItsEnrolmentToItsWithdrawal() {
    try (Voters listed =
        new Voters(
            folder, seat("127.0.0.2", "127.0.0.2:5701", "127.0.0.3:5701", "127.0.0.4:5701"))) {
      assertThat(listed.haveMajority(peers(2))).isFalse();
      assertThat(listed.haveMajority(peers(2, 3))).isTrue();
      try (Voters fourth = new Voters(folder, seat("127.0.0.5", "127.0.0.2:5701"))) {
        fourth.enrol();
        listed.refresh();
        assertThat(listed.haveMajority(peers(2, 3))).isFalse();
        assertThat(listed.haveMajority(peers(2, 3, 5))).isTrue();
      }
      assertThat(listed.haveMajority(peers(2, 3))).isTrue();
    }
  }

  @Test
  void twoNamesOfOneAddressAreOneVoterAndAStrayFileIsNone() throws Exception {
    for (String file : List.of("127.0.0.1:5701", ".nfs0001", "notes:old")) {
      Files.createFile(folder.resolve(file));
    }
    try (Voters voters =
        new Voters(folder, seat("127.0.0.2", "localhost:5701", "127.0.0.2:5701"))) {
      await()
          .untilAsserted(
              () -> assertThat(voters.absentFrom(peers(2))).hasToString("[localhost:5701]"));
      assertThat(voters.absentFrom(peers(1, 2))).isEmpty();
    }
  }

  private static List<Peer> peers(int... hosts) {
    return IntStream.of(hosts).mapToObj(host -> peer("127.0.0." + host)).toList();
  }

  private static Peer peer(String host) {
    return new Peer(
        new MemberImpl.Builder(new Address(new InetSocketAddress(host, 5701)))
            .attributes(Peer.attributes(HostAndPort.fromParts(host, 5701), 0, 0).getAttributes())
            .build());
  }
}
