package io.serai.warehouse.user;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import io.serai.catalog.Catalog;
import io.serai.catalog.User;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.ScramVerifier;
import io.serai.warehouse.Warehouse;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passwords as SCRAM-SHA-256 verifiers, in the text form that PostgreSQL stores. */
public final class Passwords {
  private static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_256;
  private static final int ITERATIONS = 4096;
  private static final int SALT_BYTES = 16;
  private static final int MAX_CHARACTERS = 1024;
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Pattern VERIFIER =
      Pattern.compile(
          "SCRAM-SHA-256\\$([1-9]\\d{0,6}):((?:[A-Z]{4})+(?:[A-Z]{2}==|[A-Z]{3}=)?)\\$([A-Z]{43}=):([A-Z]{43}=)"
              .replace("[A-Z]", "[A-Za-z0-9+/]"));

  private Passwords() {}

  /**
   * Gives a user a new password.
   *
   * @param password in clear or, as psql's {@code \password} sends it, already a verifier
   */
  public static UnaryOperator<Catalog> change(String user, String password) {
    if (password.isEmpty() || password.length() > MAX_CHARACTERS) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "a password must have from 1 to " + MAX_CHARACTERS + " characters");
    }
    if (password.matches("md5[0-9a-f]{32}")) {
      throw SeraiException.unsupported("an MD5 password").hint("Give the password itself.");
    }
    User changed = new User(user, VERIFIER.matcher(password).matches() ? password : hash(password));
    return catalog -> {
      requireUser(catalog, user);
      return catalog.withUser(changed);
    };
  }

  /** The administrator exists from the start, and enters the catalog with its first password. */
  public static void requireUser(Catalog catalog, String user) {
    if (!user.equals(Warehouse.ADMIN) && catalog.user(user) == null) {
      throw SqlState.UNDEFINED_OBJECT.error("role \"" + user + "\" does not exist");
    }
  }

  public static ScramVerifier verifier(User user) {
    Matcher parts = VERIFIER.matcher(user.verifier());
    if (!parts.matches()) {
      throw SqlState.DATA_CORRUPTED.error("the stored password of " + user + " cannot be read");
    }
    Base64.Decoder base64 = Base64.getDecoder();
    return new ScramVerifier(
        Integer.parseInt(parts.group(1)),
        base64.decode(parts.group(2)),
        base64.decode(parts.group(3)),
        base64.decode(parts.group(4)));
  }

  private static String hash(String password) {
    byte[] salt = ScramFunctions.salt(SALT_BYTES, RANDOM);
    byte[] salted =
        ScramFunctions.saltedPassword(
            MECHANISM,
            StringPreparation.POSTGRESQL_PREPARATION,
            password.toCharArray(),
            salt,
            ITERATIONS);
    byte[] storedKey =
        ScramFunctions.storedKey(MECHANISM, ScramFunctions.clientKey(MECHANISM, salted));
    Base64.Encoder base64 = Base64.getEncoder();
    return "SCRAM-SHA-256$%s:%s$%s:%s"
        .formatted(
            ITERATIONS,
            base64.encodeToString(salt),
            base64.encodeToString(storedKey),
            base64.encodeToString(ScramFunctions.serverKey(MECHANISM, salted)));
  }
}
