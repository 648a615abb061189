package io.serai.cluster.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.HostAndPort;
import java.net.InetSocketAddress;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SeatTest {
  static Seat seat(String listen, String... listed) {
    return Seat.find(
        new InetSocketAddress(listen, 5701),
        Stream.of(listed).map(HostAndPort::fromString).toList(),
        () -> false);
  }

  @Test
  void aMemberGoesByItsListedNameOrElseItsAddress() {
    assertThat(seat("127.0.0.1", "localhost:5702", "localhost:5701").name())
        .hasToString("localhost:5701");
    assertThat(seat("127.0.0.1", "localhost:5702").name()).hasToString("127.0.0.1:5701");
  }

  @Test
  void aWildcardStandsForTheListedAddressOfThisMachine() {
    assertThat(seat("0.0.0.0", "127.0.0.1:5702", "localhost:5701").address())
        .isEqualTo(new InetSocketAddress("127.0.0.1", 5701));
    assertThatThrownBy(() -> seat("0.0.0.0", "127.0.0.1:5702"))
        .hasMessageContaining("none of --members is this machine");
  }

  @Test
  void aMemberOnLoopbackCannotListOneBeyondIt() {
    assertThatThrownBy(() -> seat("127.0.0.1", "192.0.2.1:5701"))
        .hasMessageContaining("cannot be reached from a loopback address");
  }
}
