package io.serai.routes.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.serai.core.error.SeraiException;
import java.net.URLDecoder;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/**
 * A JDBC URL, split so that the driver, which logs URLs and quotes them in errors, is given its
 * parameters as properties.
 */
record JdbcUrl(String address, Properties properties) {
  static final String MASK = "********";

  private static final Pattern FORM =
      Pattern.compile(
          "(jdbc:postgresql://[^/@?;=]+/[^/@?;&=]*)(?:\\?((?![^=]*@).*))?", Pattern.DOTALL);
  private static final Pattern SECRET = Pattern.compile("(?i)password|arg$");
  private static final Splitter PARAMETERS = Splitter.on('&').omitEmptyStrings();

  static JdbcUrl parse(String url) {
    Matcher form = FORM.matcher(url);
    if (!form.matches() || Driver.parseURL(form.group(1), null) == null) {
      throw malformed();
    }
    Properties properties = new Properties();
    for (String parameter : PARAMETERS.split(form.group(2) == null ? "" : form.group(2))) {
      String[] pair = parameter.split("=", 2);
      try {
        properties.setProperty(pair[0], pair.length < 2 ? "" : URLDecoder.decode(pair[1], UTF_8));
      } catch (IllegalArgumentException quotesTheValue) {
        throw malformed();
      }
    }
    return new JdbcUrl(form.group(1), properties);
  }

  /** Shows only what is known to be no secret. */
  static String redact(String url) {
    Matcher form = FORM.matcher(url);
    if (!form.matches()) {
      return MASK;
    }
    return form.group(2) == null
        ? url
        : PARAMETERS
            .splitToStream(form.group(2))
            .map(JdbcUrl::redactParameter)
            .collect(joining("&", form.group(1) + "?", ""));
  }

  @Override
  public String toString() {
    return address;
  }

  private static String redactParameter(String parameter) {
    String name = parameter.split("=", 2)[0];
    if (PGProperty.forName(name) == null) {
      return MASK;
    }
    return SECRET.matcher(name).find() ? name + "=" + MASK : parameter;
  }

  private static SeraiException malformed() {
    return Options.invalid("a postgres source needs a valid url")
        .hint(
            "Write url = 'jdbc:postgresql://host:5432/database', and give the login in the"
                + " options username and password.");
  }
}
