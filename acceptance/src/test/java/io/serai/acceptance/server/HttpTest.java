package io.serai.acceptance.server;

import static io.serai.acceptance.server.Api.ADMIN;
import static io.serai.acceptance.server.Api.basic;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.serai.acceptance.SeraiProcess;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The HTTP port. */
class HttpTest {
  private final SeraiProcess server = SeraiProcess.shared();
  private final Api api = new Api(server.http("/"));

  @Test
  void healthNeedsNoLogin() throws Exception {
    HttpResponse<String> health = send("GET", "/health?probe", "");
    assertThat(health.statusCode()).isEqualTo(200);
    assertThat(health.body()).isEqualTo("{\"status\":\"up\"}\n");
  }

  @Test
  void everythingUnderApiNeedsALogin() throws Exception {
    String stranger = basic("nobody:" + SeraiProcess.PASSWORD);
    for (String login :
        List.of(
            "",
            "Basic !",
            basic("admin"),
            basic("admin:"),
            basic("admin:\u00AD"),
            basic("admin:no"),
            stranger)) {
      for (String path :
          List.of(
              "/api",
              "/api/status",
              "/api/sql",
              "/api/subscribe",
              "/api/logout",
              "/metrics",
              "/api/other")) {
        assertThat(send("GET", path, login).statusCode()).as(login + path).isEqualTo(401);
      }
    }
  }

  @Test
  void statusListsSourcesViewsAndChanges() throws Exception {
    server.execute(
        "CREATE TABLE http_t (n integer, gone integer)",
        "CREATE MATERIALIZED VIEW http_v AS SELECT n, gone FROM http_t",
        "ALTER TABLE http_t DROP gone");
    JsonNode status = new ObjectMapper().readTree(send("GET", "/api/status", ADMIN).body());
    assertThat(status.path("sources").isArray()).as(status.toString()).isTrue();
    assertThat(status.path("views").findValuesAsText("name")).contains("http_v");
    assertThat(status.path("changes").findValuesAsText("views")).contains("public.http_v");
  }

  @Test
  void refusesOtherPathsMethodsAndSizes() throws Exception {
    assertThat(send("GET", "/api/other", ADMIN).statusCode()).isEqualTo(404);
    assertThat(send("POST", "/api/status", ADMIN).statusCode()).isEqualTo(405);
    assertThat(send("GET", "/" + "x".repeat(5000), "").statusCode()).isEqualTo(400);
  }

  @Test
  void filesAreServedWithTheirGuardsAndOnlyFromTheirFolders() throws Exception {
    HttpResponse<String> page = send("GET", "/", "");
    assertThat(page.statusCode()).isEqualTo(200);
    assertThat(page.headers().allValues("content-type"))
        .containsExactly("text/html; charset=utf-8");
    assertThat(page.headers().allValues("x-content-type-options")).containsExactly("nosniff");
    assertThat(page.headers().firstValue("content-security-policy").orElseThrow())
        .contains("default-src 'none'")
        .doesNotContain("unsafe");
    String tag = page.headers().firstValue("etag").orElseThrow();
    assertThat(api.send("GET", "/", "", "If-None-Match", tag).statusCode()).isEqualTo(304);
    for (String path :
        List.of("/../console/index.html", "/%2e%2e/console/index.html", "/webjars/none/a.js")) {
      try (Socket socket = api.raw("GET " + path, "localhost", "")) {
        assertThat(Api.statusOf(socket)).as(path).isEqualTo(404);
      }
    }
  }

  private HttpResponse<String> send(String method, String path, String login) throws Exception {
    return login.isEmpty()
        ? api.send(method, path, "")
        : api.send(method, path, "", "Authorization", login);
  }
}
