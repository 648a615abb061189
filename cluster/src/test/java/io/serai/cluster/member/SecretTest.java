package io.serai.cluster.member;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretTest {
  @TempDir private Path folder;

  @Test
  void membersThatStartTogetherMakeOneThatOnlyItsOwnerCanRead() throws IOException {
    Path directory = folder.resolve("cluster");
    List<String> names =
        IntStream.range(0, 16)
            .parallel()
            .mapToObj(it -> Secret.in(directory).clusterName())
            .toList();

    assertThat(names).containsOnly(names.get(0)).doesNotContain(Secret.in(folder).clusterName());
    assertThat(directory.toFile().list()).containsExactly("secret");
    assertThat(Files.getPosixFilePermissions(directory.resolve("secret")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aDamagedOneIsRefused() throws IOException {
    Files.createFile(folder.resolve("secret"));

    assertThatThrownBy(() -> Secret.in(folder)).hasMessageContaining("is damaged");
  }

  @Test
  void aHandshakeNeedsTheSameAtBothEnds() throws Exception {
    Secret secret = Secret.in(folder);

    assertThat(shakeHands(secret, secret)).containsExactly(true, true);
    assertThat(shakeHands(Secret.in(folder.resolve("other")), secret))
        .containsExactly(false, false);
  }

  /** Whether the caller and the called accept each other. */
  private static List<Boolean> shakeHands(Secret ofCaller, Secret ofCalled) throws Exception {
    try (ServerSocket port = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket caller = new Socket(port.getInetAddress(), port.getLocalPort())) {
      FutureTask<Boolean> called =
          new FutureTask<>(
              () -> {
                try (Socket socket = port.accept()) {
                  new Handshake(ofCalled).onAccept(socket);
                  return true;
                } catch (IOException refused) {
                  return false;
                }
              });
      new Thread(called).start();
      try {
        new Handshake(ofCaller).onConnect(caller);
        return List.of(true, called.get());
      } catch (IOException refused) {
        return List.of(false, called.get());
      }
    }
  }
}
