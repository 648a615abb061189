package io.serai.server.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.serai.server.port.Door;
import io.serai.server.protocol.Greeting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RelayTest {
  private static final InetSocketAddress FREE =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  /** Far more than the system buffers for two connections. */
  private static final long UNBOUNDED_BYTES = 128 << 20;

  @AutoClose private final ServerSocketChannel leader = ServerSocketChannel.open().bind(FREE);

  @AutoClose
  private final Relay relay =
      new Relay(FREE.getAddress(), (InetSocketAddress) leader.getLocalAddress(), 1);

  @AutoClose
  private final Switchboard switchboard =
      new Switchboard(Duration.ofMinutes(1), Greeting::declineEncryption, SocketChannel::close, 4);

  @AutoClose private final Door door = new Door("sql", FREE, switchboard);

  RelayTest() throws IOException {}

  @Test
  void aClientWaitsForALeaderAndHearsItsAnswerAfterEndingItsOwnOutput() throws IOException {
    try (SocketChannel client = SocketChannel.open(door.address())) {
      client.write(ByteBuffer.wrap(new byte[] {1, 2}));
      client.shutdownOutput();
      switchboard.switchTo(relay);
      try (SocketChannel served = leader.accept()) {
        assertThat(rest(served)).containsExactly(1, 2);
        served.write(ByteBuffer.wrap(new byte[] {3}));
      }
      assertThat(rest(client)).containsExactly(3);
    }
  }

  @Test
  void aWaitingClientIsToldThatThereIsNoEncryption() throws IOException {
    try (SocketChannel client = SocketChannel.open(door.address())) {
      client.write(
          ByteBuffer.allocate(8).putInt(8).putShort((short) 1234).putShort((short) 5679).flip());
      assertThat(client.socket().getInputStream().read()).isEqualTo('N');
    }
  }

  @Test
  void aClientThatDoesNotReadHoldsTheLeaderUpAndLosesNothing() throws IOException {
    switchboard.switchTo(relay);
    try (SocketChannel client = SocketChannel.open(door.address())) {
      long[] sent = {0};
      try (SocketChannel served = leader.accept()) {
        served.configureBlocking(false);
        await()
            .pollInterval(Duration.ofMillis(50))
            .until(
                () -> {
                  int taken = served.write(ByteBuffer.allocate(8 << 20));
                  sent[0] += taken;
                  return taken == 0 || sent[0] > UNBOUNDED_BYTES;
                });
      }
      assertThat(sent[0]).isLessThan(UNBOUNDED_BYTES).isEqualTo(rest(client).length);
    }
  }

  @Test
  void oneConnectionTooManyIsClosedAndSoAreAllWithTheRelay() throws IOException {
    switchboard.switchTo(relay);
    try (SocketChannel first = SocketChannel.open(door.address());
        SocketChannel served = leader.accept()) {
      served.write(ByteBuffer.wrap(new byte[] {1}));
      assertThat(first.socket().getInputStream().read()).isOne();
      try (SocketChannel second = SocketChannel.open(door.address())) {
        assertThat(rest(second)).isEmpty();
      }
      relay.close();
      assertThat(rest(first)).isEmpty();
      assertThat(rest(served)).isEmpty();
    }
  }

  private static byte[] rest(SocketChannel channel) throws IOException {
    return channel.socket().getInputStream().readAllBytes();
  }
}
