package io.serai.acceptance.server;

import static io.serai.acceptance.SeraiProcess.PASSWORD;
import static io.serai.acceptance.SeraiProcess.USER;
import static io.serai.acceptance.server.WireClient.CLOSED;
import static io.serai.acceptance.server.WireClient.message;
import static io.serai.acceptance.server.WireClient.startup;
import static io.serai.acceptance.server.WireClient.untyped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Everything that happens before a session starts. */
class LoginTest {
  private final SeraiProcess server = SeraiProcess.shared();

  @Test
  void declinesEncryptionAndGoesOn() throws IOException {
    try (WireClient client = new WireClient(server.port())) {
      for (int request : new int[] {80_877_104, 80_877_103}) {
        client.send(untyped(request));
        assertThat(client.nextByte()).isEqualTo('N');
      }
      assertThat(logIn(client, startup(USER, "serai"), PASSWORD))
          .contains("R 0", "S client_encoding UTF8", "S TimeZone UTC", "S integer_datetimes on")
          .endsWith("Z I");
    }
  }

  @Test
  void offersItsOwnVersionToANewerClient() throws IOException {
    try (WireClient client = new WireClient(server.port())) {
      client.send(untyped(3 << 16 | 2, "user", USER, "database", "serai", "_pq_.x", "1", ""));
      assertThat(client.next()).isEqualTo("v 00030000" + "00000001" + "5f70715f2e7800");
      client.prove(client.challenge(), PASSWORD);
      assertThat(client.untilReady()).endsWith("Z I");
    }
  }

  @Test
  void anUnknownUserLooksLikeAWrongPassword() throws IOException {
    assertThat(logIn(startup("nobody", "serai"), PASSWORD))
        .isEqualTo(logIn(startup(USER, "serai"), "not-the-password"))
        .containsExactly("E FATAL 28P01", CLOSED);
    assertThat(saltAndRounds("nobody"))
        .isEqualTo(saltAndRounds("nobody"))
        .isNotEqualTo(saltAndRounds("somebody"))
        .hasSameSizeAs(saltAndRounds(USER));
    assertThat(server.log()).doesNotContain(PASSWORD, "not-the-password");
  }

  @Test
  void aProofIsGoodForOneChallengeOnly() throws IOException {
    try (WireClient first = new WireClient(server.port());
        WireClient second = new WireClient(server.port())) {
      first.send(startup(USER, "serai"));
      second.send(startup(USER, "serai"));
      second.challenge();
      second.prove(first.challenge(), PASSWORD);
      assertThat(second.untilReady()).containsExactly("E FATAL 08P01", CLOSED);
    }
  }

  @Test
  void appliesStartupOptions() throws IOException {
    String options = "-c TimeZone=Asia/Tokyo --application-name=two\\ words";
    assertThat(logIn(startupWith("options", options), PASSWORD))
        .contains("S TimeZone Asia/Tokyo", "S application_name two words");
  }

  @Test
  void refusesAWrongDatabaseOrSettingAfterThePassword() throws IOException {
    assertThat(logIn(startup(USER, "other"), PASSWORD)).endsWith("R 0", "E FATAL 3D000", CLOSED);
    assertThat(logIn(startupWith("TimeZone", "Mars"), PASSWORD)).endsWith("E FATAL 22023", CLOSED);
  }

  @Test
  void refusesABadOpening() throws IOException {
    assertRefused("54000", "GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
    assertRefused("54000", startupWith("application_name", "x".repeat(10_000)));
    assertRefused("08P01", new byte[4]);
    assertRefused("08P01", untyped(WireClient.VERSION_3, "user"));
    assertRefused("0A000", untyped(2 << 16));
    assertRefused("0A000", startupWith("replication", "database"));
    assertRefused("28000", untyped(WireClient.VERSION_3, ""));
    assertRefused("42601", startupWith("options", "-x"));
  }

  @Test
  void takesNothingButAProofInPlaceOfOne() throws IOException {
    byte[] opening = startup(USER, "serai");
    assertRefused("08P01", opening, message('Q', "SELECT 1"));
    assertRefused("08P01", opening, message('p', "PLAIN", 0));
    assertRefused("08P01", opening, message('p', "SCRAM-SHA-256", 1, 'n'));
    assertRefused("54000", opening, message('p', "x".repeat(10_000)));
  }

  private void assertRefused(String state, byte[]... messages) throws IOException {
    try (WireClient client = new WireClient(server.port())) {
      client.send(messages);
      assertThat(client.untilReady()).endsWith("E FATAL " + state, CLOSED).doesNotContain("R 0");
    }
  }

  private String saltAndRounds(String user) throws IOException {
    try (WireClient client = new WireClient(server.port())) {
      client.send(startup(user, "serai"));
      String challenge = client.challenge();
      return challenge.substring(challenge.indexOf(",s="));
    }
  }

  private List<String> logIn(byte[] opening, String password) throws IOException {
    try (WireClient client = new WireClient(server.port())) {
      return logIn(client, opening, password);
    }
  }

  private static List<String> logIn(WireClient client, byte[] opening, String password)
      throws IOException {
    client.send(opening);
    client.prove(client.challenge(), password);
    return client.untilReady();
  }

  private static byte[] startupWith(String name, String value) {
    return untyped(WireClient.VERSION_3, "user", USER, "database", "serai", name, value, "");
  }
}
