package io.serai.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.CookieHeaderNames;
import io.netty.handler.codec.http.cookie.DefaultCookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import io.netty.handler.codec.http.cookie.ServerCookieEncoder;
import io.serai.core.error.SqlState;
import io.serai.server.login.Passwords;
import io.serai.warehouse.Warehouse;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who a request is from: by HTTP Basic, or by the cookie that a login has set. */
final class Logins {
  private static final Duration LIFETIME = Duration.ofHours(12);
  private static final int MAX_COOKIES = 10_000;
  private static final int TOKEN_BYTES = 32;
  private static final String BASIC = "Basic ";

  private final Warehouse warehouse;
  private final Passwords passwords;
  private final SecureRandom random = new SecureRandom();
  private final Cache<String, Login> byToken =
      Caffeine.newBuilder().expireAfterWrite(LIFETIME).maximumSize(MAX_COOKIES).build();

  /**
   * A user who has shown a password.
   *
   * @param key what checked that password, so that a new one ends the login
   * @param token the cookie's value, if it came by one
   */
  record Login(String user, String key, @Nullable String token) {}

  Logins(Warehouse warehouse) {
    this.warehouse = warehouse;
    this.passwords = new Passwords(warehouse);
  }

  void logIn(Exchange exchange) {
    Fields fields = exchange.fields("user", "password");
    byte[] secret = new byte[TOKEN_BYTES];
    random.nextBytes(secret);
    String token = HexFormat.of().formatHex(secret);
    Login login =
        check(fields.text("user"), fields.text("password"), token)
            .orElseThrow(() -> refusal("the user name or the password is wrong"));
    token(exchange).ifPresent(byToken::invalidate);
    byToken.put(token, login);
    setCookie(exchange, token, LIFETIME);
    describe(exchange, login);
  }

  void describe(Exchange exchange, Login login) {
    exchange.send(HttpResponseStatus.OK, Json.object().put("user", login.user()));
  }

  void logOut(Exchange exchange) {
    token(exchange).ifPresent(byToken::invalidate);
    setCookie(exchange, "", Duration.ZERO);
    exchange.send(HttpResponseStatus.OK, Json.object());
  }

  Login require(Exchange exchange) {
    String authorization = exchange.header(HttpHeaderNames.AUTHORIZATION);
    Optional<Login> login =
        authorization.regionMatches(true, 0, BASIC, 0, BASIC.length())
            ? basic(authorization.substring(BASIC.length()))
            : token(exchange).map(byToken::getIfPresent).filter(this::holds);
    if (login.isEmpty() && !isFromPage(exchange)) {
      exchange.setHeader(HttpHeaderNames.WWW_AUTHENTICATE, BASIC + "realm=\"Serai\"");
    }
    return login.orElseThrow(() -> refusal("a user name and its password are needed"));
  }

  /** Throws if a login has ended since its request began. */
  void confirm(Login login) {
    if (!holds(login)) {
      throw SqlState.INVALID_AUTHORIZATION_SPECIFICATION.error("the login has ended");
    }
  }

  private boolean holds(Login login) {
    return (login.token() == null || byToken.getIfPresent(login.token()) != null)
        && keyOf(login.user()).equals(login.key());
  }

  /** A challenge would make the browser open its own password dialog over the page. */
  private static boolean isFromPage(Exchange exchange) {
    return !exchange.header("x-requested-with").isEmpty()
        || exchange.header("sec-fetch-dest").equals("empty")
        || !exchange.header(HttpHeaderNames.REFERER).isEmpty();
  }

  private Optional<Login> basic(String encoded) {
    String[] parts;
    try {
      parts = new String(Base64.getDecoder().decode(encoded.strip()), UTF_8).split(":", 2);
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
    return parts.length == 2 ? check(parts[0], parts[1], null) : Optional.empty();
  }

  private Optional<Login> check(String user, String password, @Nullable String token) {
    Login login = new Login(user, keyOf(user), token);
    return passwords.matches(user, password) ? Optional.of(login) : Optional.empty();
  }

  private String keyOf(String user) {
    return warehouse.verifier(user).map(it -> HexFormat.of().formatHex(it.storedKey())).orElse("");
  }

  private static Optional<String> token(Exchange exchange) {
    return ServerCookieDecoder.LAX.decodeAll(exchange.header(HttpHeaderNames.COOKIE)).stream()
        .filter(cookie -> cookie.name().equals(cookieName(exchange)))
        .map(Cookie::value)
        .findFirst();
  }

  private static void setCookie(Exchange exchange, String token, Duration lifetime) {
    DefaultCookie cookie = new DefaultCookie(cookieName(exchange), token);
    cookie.setPath("/api");
    cookie.setHttpOnly(true);
    cookie.setSameSite(CookieHeaderNames.SameSite.Strict);
    cookie.setSecure(exchange.header(HttpHeaderNames.ORIGIN).startsWith("https:"));
    cookie.setMaxAge(lifetime.toSeconds());
    exchange.setHeader(HttpHeaderNames.SET_COOKIE, ServerCookieEncoder.STRICT.encode(cookie));
  }

  /** Browsers share cookies between the ports of a host, which may run several servers. */
  private static String cookieName(Exchange exchange) {
    return "serai_session_" + exchange.localAddress().getPort();
  }

  private static Refusal refusal(String message) {
    return new Refusal(HttpResponseStatus.UNAUTHORIZED, SqlState.INVALID_PASSWORD.error(message));
  }
}
