package io.serai.server.login;

import static com.ongres.scram.common.ScramMechanism.SCRAM_SHA_256;
import static com.ongres.scram.common.StringPreparation.POSTGRESQL_PREPARATION;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.scram.common.ScramFunctions;
import io.serai.warehouse.ScramVerifier;
import io.serai.warehouse.Warehouse;
import java.security.MessageDigest;
import java.util.Arrays;

/** Checks passwords, in such a way that an unknown user looks like a wrong password. */
public final class Passwords {
  private final Warehouse warehouse;

  public Passwords(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /** Starts a login in which the password itself is never sent. */
  public ScramExchange exchange(String user) {
    return new ScramExchange(user, verifier(user));
  }

  public boolean matches(String user, String password) {
    ScramVerifier verifier = verifier(user);
    byte[] salted;
    try {
      salted =
          ScramFunctions.saltedPassword(
              SCRAM_SHA_256,
              POSTGRESQL_PREPARATION,
              password.toCharArray(),
              verifier.salt(),
              verifier.iterations());
    } catch (IllegalArgumentException | IndexOutOfBoundsException emptyOnceNormalized) {
      return false;
    }
    byte[] clientKey = ScramFunctions.clientKey(SCRAM_SHA_256, salted);
    return MessageDigest.isEqual(
        ScramFunctions.storedKey(SCRAM_SHA_256, clientKey), verifier.storedKey());
  }

  private ScramVerifier verifier(String user) {
    ScramVerifier decoy = decoy(user);
    return warehouse.verifier(user).orElse(decoy);
  }

  /**
   * Matches no password. Like a real one, it has the same salt every time, even after a restart.
   */
  private ScramVerifier decoy(String user) {
    ScramVerifier admin = warehouse.verifier(Warehouse.ADMIN).orElseThrow();
    byte[] salt =
        ScramFunctions.hmac(SCRAM_SHA_256, admin.serverKey(), ("salt of " + user).getBytes(UTF_8));
    byte[] noKey = new byte[admin.storedKey().length];
    return new ScramVerifier(
        admin.iterations(), Arrays.copyOf(salt, admin.salt().length), noKey, noKey);
  }
}
