package io.serai.server.http;

import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import com.google.common.io.Resources;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.webjars.WebJarVersionLocator;

/** The console's files, and under {@code /webjars} its libraries, from the class path. */
final class StaticFiles {
  /** No part begins with a dot, so a path cannot leave its folder. */
  private static final Pattern PLAIN_PATH = Pattern.compile("(?:/[\\w@-][\\w@.-]*){1,16}");

  private static final Pattern LIBRARY = Pattern.compile("/webjars/([^/]+)/(.+)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "mjs", "text/javascript; charset=utf-8",
          "json", "application/json",
          "svg", "image/svg+xml",
          "png", "image/png",
          "ico", "image/x-icon",
          "woff2", "font/woff2");

  private StaticFiles() {}

  static void answer(Exchange exchange) {
    String path = exchange.path().equals("/") ? "/index.html" : exchange.path();
    String type = TYPES.get(Files.getFileExtension(path));
    URL file = PLAIN_PATH.matcher(path).matches() ? find(path) : null;
    if (type == null || file == null) {
      throw Refusal.notFound();
    }
    byte[] content;
    try {
      content = Resources.toByteArray(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    // No URL holds a version, so a browser must ask whether its copy is still right.
    String tag = "\"" + Hashing.murmur3_128().hashBytes(content) + "\"";
    exchange.setHeader(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_CACHE);
    exchange.setHeader(HttpHeaderNames.ETAG, tag);
    boolean isKnown = exchange.header(HttpHeaderNames.IF_NONE_MATCH).contains(tag);
    exchange.send(isKnown ? HttpResponseStatus.NOT_MODIFIED : HttpResponseStatus.OK, type, content);
  }

  private static @Nullable URL find(String path) {
    Matcher library = LIBRARY.matcher(path);
    ClassLoader loader = StaticFiles.class.getClassLoader();
    if (!library.matches()) {
      return loader.getResource("console" + path);
    }
    // A locator remembers every name that it is asked for, so none is kept.
    String name = new WebJarVersionLocator().fullPath(library.group(1), library.group(2));
    return name == null ? null : loader.getResource(name);
  }
}
