package io.serai.routes.database;

import static io.serai.routes.option.Options.MASK;

import com.google.common.base.Throwables;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.thread.Threads;
import io.serai.routes.option.Options;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A database that a source or a sink reaches by JDBC. Nothing that it says holds a secret. */
public final class Database {
  /** The folder, in the data folder, for drivers' jars. */
  public static final String DRIVERS = "drivers";

  private static final Logger LOG = LoggerFactory.getLogger(Database.class);
  private static final int LOGIN_SECONDS = 15;
  private static final String MYSQL_SCHEME = "jdbc:mysql:";
  private static final Pattern LOCAL_WITHOUT_TLS =
      Pattern.compile(
          "(?i)jdbc:\\w+://(?:localhost|127(?:\\.\\d+){3}|\\[::1])(?::\\d+)?(?:/(?!.*[?&]\\w*ssl).*)?");

  private final String subject;
  private final Options options;
  private final Succession succession;
  private final String url;
  private final Vendor vendor;
  private final Path drivers;
  private final String address;
  private final Properties properties = new Properties();

  private Database(String subject, Options options, Path folder, Succession succession) {
    this.subject = subject;
    this.options = options;
    this.succession = succession;
    this.url = options.required("url").strip();
    this.vendor = Vendor.of(url);
    this.drivers = folder.resolve(DRIVERS);
    if (!url.startsWith("jdbc:") || (vendor == Vendor.MYSQL && url.matches("[^?]*@.*"))) {
      throw Options.invalid(options.owner() + " needs a valid url")
          .hint(
              "Write a JDBC URL, such as 'jdbc:mariadb://host:3306/database', and give the login"
                  + " in the options username and password.");
    }
    UnsafeParameters.refuse(url);
    if (vendor == Vendor.POSTGRESQL) {
      PostgresUrl split = PostgresUrl.of(options);
      this.address = split.address();
      properties.putAll(split.properties());
    } else {
      this.address = url;
    }
    options.text("username").ifPresent(name -> properties.setProperty("user", name));
    options.text("password").ifPresent(secret -> properties.setProperty("password", secret));
  }

  /**
   * Reads the options url, username and password, and does not connect yet.
   *
   * @param subject how messages begin, as in {@code source "shop"}
   * @param folder the data folder
   */
  public static Database of(String subject, Options options, Path folder, Succession succession) {
    return new Database(subject, options, folder, succession);
  }

  /** An option as it may be shown, if none but url and password can hold a secret. */
  public static String redact(String option, String value) {
    return switch (option) {
      case "url" -> DatabaseUrl.redact(value);
      case "password" -> MASK;
      default -> value;
    };
  }

  /** By the URL. */
  public Vendor vendor() {
    return vendor;
  }

  public @Nullable String username() {
    return properties.getProperty("user");
  }

  public @Nullable String password() {
    return properties.getProperty("password");
  }

  public Connection connect() throws SQLException {
    return connect(Map.of());
  }

  /**
   * Connects on another thread, so that an interrupt or the time limit ends only the wait.
   *
   * @param defaults properties for the driver, unless the URL sets them
   */
  public Connection connect(Map<String, String> defaults) throws SQLException {
    return connect(defaults, Map.of());
  }

  /** As {@link #connect(Map)}, with properties that replace those of a PostgreSQL URL. */
  public Connection connect(Map<String, String> defaults, Map<String, String> fixed)
      throws SQLException {
    CompletableFuture<Connection> login = new CompletableFuture<>();
    Threads.named("login")
        .newThread(() -> logIn(driver -> properties(driver, defaults, fixed), login))
        .start();
    try {
      return login.orTimeout(LOGIN_SECONDS, TimeUnit.SECONDS).get();
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      if (login.cancel(false) || login.isCompletedExceptionally()) {
        throw new SQLTransientConnectionException("the login was interrupted");
      }
      return login.join();
    } catch (ExecutionException failed) {
      if (failed.getCause() instanceof SQLException refusal) {
        throw refusal;
      }
      if (failed.getCause() instanceof SeraiException known) {
        throw known;
      }
      throw new SQLTransientConnectionException("no answer in " + LOGIN_SECONDS + " seconds");
    }
  }

  /** Says what went wrong and what mends it, under a state that tells whether waiting will. */
  public SeraiException explain(Throwable failure) {
    return explain(failure, "");
  }

  /** As {@link #explain(Throwable)}, with words that say when, such as " as it read a table". */
  public SeraiException explain(Throwable failure, String when) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof SeraiException known) {
        return known;
      }
      // The cause is left behind, since a log would print its message.
      if (cause instanceof SQLException refused) {
        Refusal refusal = Refusal.of(vendor, refused);
        String what = refusal.words + when + ": " + scrub(String.valueOf(refused.getMessage()));
        return refusal == Refusal.OTHER
            ? error(stateOf(refused), what)
            : error(refusal.state, what).hint(refusal.hint);
      }
    }
    return SeraiException.from(failure);
  }

  /** An error that names the source or the sink. */
  public SeraiException error(SqlState state, String what) {
    return state.error(subject + " " + what);
  }

  @Override
  public String toString() {
    return DatabaseUrl.redact(url);
  }

  /**
   * A MySQL server may ask its client for any file. MariaDB's driver insists on TLS, which a server
   * on this machine seldom has and does not need.
   */
  private Map<String, String> safeDefaults(Driver driver) {
    Map<String, String> defaults = new HashMap<>();
    if (vendor == Vendor.MYSQL) {
      defaults.put("allowLocalInfile", "false");
      defaults.put("allowLoadLocalInfile", "false");
      if (driver instanceof org.mariadb.jdbc.Driver && LOCAL_WITHOUT_TLS.matcher(url).matches()) {
        defaults.put("sslMode", "disable");
        // Without TLS, MySQL takes a password only if it is encrypted with the key that it sends.
        defaults.put("allowPublicKeyRetrieval", "true");
      }
    }
    return defaults;
  }

  private Properties properties(
      Driver driver, Map<String, String> defaults, Map<String, String> fixed) {
    Map<String, String> wanted = safeDefaults(driver);
    wanted.putAll(defaults);
    Properties all = new Properties();
    wanted.forEach(
        (name, value) -> {
          if (!Pattern.compile("(?i)\\b" + Pattern.quote(name) + "=").matcher(url).find()) {
            all.setProperty(name, value);
          }
        });
    all.putAll(properties);
    all.putAll(fixed);
    return all;
  }

  private void logIn(Function<Driver, Properties> settings, CompletableFuture<Connection> login) {
    try {
      succession.term().confirm();
      Connection connection = open(settings);
      succeed(connection);
      if (!login.complete(connection)) {
        connection.close();
      }
    } catch (SQLException | SeraiException refusal) {
      login.completeExceptionally(refusal);
    } catch (RuntimeException | LinkageError fault) {
      login.completeExceptionally(new SQLException("its driver raised " + fault));
    }
  }

  /** Nothing but waiting depends on it, and a server that only imitates its vendor may refuse. */
  private void succeed(Connection connection) throws SQLException {
    try {
      succession.enter(connection, vendor);
    } catch (SQLException refusal) {
      LOG.warn("Could not end an earlier leader's sessions: {}", explain(refusal).getMessage());
    } catch (RuntimeException deposed) {
      connection.close();
      throw deposed;
    }
  }

  private Connection open(Function<Driver, Properties> settings) throws SQLException {
    List<String> spellings = new ArrayList<>(List.of(address));
    if (address.startsWith(MYSQL_SCHEME)) {
      spellings.add("jdbc:mariadb:" + address.substring(MYSQL_SCHEME.length()));
    }
    for (String spelling : spellings) {
      Driver driver = Drivers.in(drivers).accepting(spelling);
      if (driver != null) {
        Thread.currentThread().setContextClassLoader(driver.getClass().getClassLoader());
        Connection connection = driver.connect(spelling, settings.apply(driver));
        if (connection != null) {
          return connection;
        }
      }
    }
    throw error(SqlState.UNDEFINED_OBJECT, "has no JDBC driver for " + this)
        .hint("Put the driver's jar into " + drivers + ". No restart is needed.");
  }

  private String scrub(String message) {
    List<String> secrets = DatabaseUrl.secrets(url);
    options.text("password").filter(secret -> !secret.isEmpty()).ifPresent(secrets::add);
    secrets.sort(Comparator.comparing(String::length).reversed());
    String scrubbed = message.replace(url, toString());
    for (String secret : secrets) {
      scrubbed =
          scrubbed.replaceAll(
              "(?i)(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", MASK);
    }
    return scrubbed;
  }

  /** Faults of data and of statements keep their state, if Serai has it. */
  private static SqlState stateOf(SQLException failure) {
    return Arrays.stream(SqlState.values())
        .filter(it -> it.code().equals(failure.getSQLState()) && it.code().matches("(2[23]|42).*"))
        .findFirst()
        .orElse(SqlState.IO_ERROR);
  }
}
