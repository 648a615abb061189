package io.serai.acceptance.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A script's calls to a server's HTTP port. */
record Api(URI root) {
  static final String ADMIN = basic(SeraiProcess.USER + ":" + SeraiProcess.PASSWORD);
  static final ObjectMapper JSON = new ObjectMapper();

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  static String basic(String login) {
    return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
  }

  /** Headers are names and values in turn. */
  HttpResponse<String> send(String method, String path, String body, String... headers)
      throws Exception {
    return CLIENT.send(request(method, path, body, headers), BodyHandlers.ofString());
  }

  HttpResponse<String> get(String path) throws Exception {
    return send("GET", path, "", "Authorization", ADMIN);
  }

  /** The answer of {@code /api/sql} to an object with these names and values in turn. */
  JsonNode sql(String sql, Object... fields) throws Exception {
    Map<Object, Object> body = new HashMap<>(Map.of("sql", sql));
    for (int i = 0; i < fields.length; i += 2) {
      body.put(fields[i], fields[i + 1]);
    }
    return JSON.readTree(
        send("POST", "/api/sql", JSON.writeValueAsString(body), "Authorization", ADMIN).body());
  }

  Stream<String> lines(String path, String... headers) throws Exception {
    return CLIENT.send(request("GET", path, "", headers), BodyHandlers.ofLines()).body();
  }

  /** Sends a request as it is written, and leaves the connection to the caller. */
  Socket raw(String firstLine, String host, String body) throws IOException {
    Socket socket = new Socket(root.getHost(), root.getPort());
    String request = "%s HTTP/1.1\r\nHost: %s\r\nAuthorization: %s\r\nContent-Length: %s\r\n\r\n%s";
    socket
        .getOutputStream()
        .write(request.formatted(firstLine, host, ADMIN, body.length(), body).getBytes(UTF_8));
    return socket;
  }

  static int statusOf(Socket socket) throws IOException {
    String start = new String(socket.getInputStream().readNBytes("HTTP/1.1 200".length()), UTF_8);
    return Integer.parseInt(start.split(" ")[1]);
  }

  private HttpRequest request(String method, String path, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(root.resolve(path)).method(method, BodyPublishers.ofString(body));
    return (headers.length == 0 ? request : request.headers(headers)).build();
  }
}
