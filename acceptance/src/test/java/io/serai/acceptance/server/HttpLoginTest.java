package io.serai.acceptance.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import io.serai.core.error.SqlState;
import io.serai.server.http.HttpListener;
import io.serai.server.port.Door;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cookies, other sites and health, on a warehouse whose password and life the test controls. */
class HttpLoginTest {
  @TempDir private Path folder;
  private Warehouse warehouse;
  private HttpListener listener;
  private Door door;
  private Api api;

  @BeforeEach
  void start() {
    warehouse = Warehouse.open(folder);
    warehouse.setPassword(Warehouse.ADMIN, SeraiProcess.PASSWORD);
    InetSocketAddress free = new InetSocketAddress(SeraiProcess.HOST, 0);
    listener = new HttpListener(warehouse, free.getAddress(), List.of("Serai.test"), () -> true);
    door = new Door("http", free, listener);
    api = new Api(URI.create("http://" + SeraiProcess.HOST + ":" + door.address().getPort()));
  }

  @AfterEach
  void stop() {
    door.close();
    listener.close();
    warehouse.close();
  }

  @Test
  void aCookieLastsUntilLogoutOrANewPassword() throws Exception {
    assertThat(logIn("wrong").statusCode()).isEqualTo(401);
    assertThat(logIn("wrong").headers().map()).doesNotContainKeys("set-cookie", "www-authenticate");
    assertThat(logIn(SeraiProcess.PASSWORD).headers().firstValue("set-cookie").orElseThrow())
        .containsIgnoringCase("HttpOnly")
        .contains("SameSite=Strict", "Max-Age=43200");

    String first = cookie();
    String second = cookie();
    warehouse.execute("CREATE MATERIALIZED VIEW one AS SELECT 1");
    try (Stream<String> lines = api.lines("/api/subscribe?view=one", "Cookie", first)) {
      api.send("POST", "/api/logout", "", "Cookie", first);
      assertThat(HttpSqlTest.next(lines.iterator(), "failure").path("sqlstate").asText())
          .isEqualTo("28000");
    }
    assertThat(status("Cookie", first)).isEqualTo(401);
    assertThat(api.send("GET", "/api/login", "", "Cookie", second).body()).contains("admin");
    warehouse.setPassword(Warehouse.ADMIN, "another");
    assertThat(status("Cookie", second)).isEqualTo(401);
  }

  @Test
  void onlyScriptsAreChallenged() throws Exception {
    assertThat(api.send("GET", "/api/status", "").headers().map()).containsKey("www-authenticate");
    assertThat(api.send("GET", "/api/status", "", "Sec-Fetch-Dest", "empty").headers().map())
        .doesNotContainKey("www-authenticate");
  }

  @Test
  void otherSitesAndHostNamesAreRefused() throws Exception {
    String cookie = cookie();
    assertThat(status("Cookie", cookie, "Origin", api.root().toString())).isEqualTo(200);
    assertThat(
            status(
                "Cookie", cookie, "Origin", "https://serai.test", "Sec-Fetch-Site", "same-origin"))
        .isEqualTo(200);
    for (String origin :
        List.of("http://other.test", "http://127.0.0.1:1", "null", "https://serai.test")) {
      assertThat(status("Cookie", cookie, "Origin", origin)).as(origin).isEqualTo(403);
      assertThat(api.send("POST", "/api/login", "{}", "Origin", origin).statusCode())
          .isEqualTo(403);
    }
    assertThat(status("Cookie", cookie, "Sec-Fetch-Site", "same-site")).isEqualTo(403);
    for (String host :
        List.of(
            "localhost:1", "[::1]:1", "serai.test", "other.test", "localhost.other.test", "a:b")) {
      try (Socket socket = api.raw("GET /api/login", host, "")) {
        assertThat(Api.statusOf(socket))
            .as(host)
            .isEqualTo(host.matches(".*other.*|a:b") ? 403 : 200);
      }
    }
  }

  @Test
  void healthTellsThatAFailedCommitHasStoppedTheWarehouse() throws Exception {
    assertThat(api.get("/health").statusCode()).isEqualTo(200);
    CompletableFuture<Long> commit =
        ((EmbeddedWarehouse) warehouse)
            .engine()
            .maintainer()
            .submit(
                changes -> {
                  throw SqlState.DISK_FULL.error("the disk is full");
                });
    assertThat(commit).failsWithin(Duration.ofMinutes(1));
    assertThat(api.get("/health").statusCode()).isEqualTo(503);
    assertThat(api.get("/health").body()).contains("stopped");
    assertThat(api.get("/api/status").body()).contains("the disk is full");
  }

  private HttpResponse<String> logIn(String password) throws Exception {
    return api.send(
        "POST", "/api/login", "{\"user\": \"admin\", \"password\": \"" + password + "\"}");
  }

  private String cookie() throws Exception {
    return logIn(SeraiProcess.PASSWORD)
        .headers()
        .firstValue("set-cookie")
        .orElseThrow()
        .split(";")[0];
  }

  private int status(String... headers) throws Exception {
    return api.send("GET", "/api/login", "", headers).statusCode();
  }
}
