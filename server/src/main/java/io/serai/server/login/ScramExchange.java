package io.serai.server.login;

import static com.ongres.scram.common.ScramMechanism.SCRAM_SHA_256;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ServerFinalMessage;
import com.ongres.scram.common.ServerFirstMessage;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.ScramVerifier;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server's side of one SCRAM-SHA-256 login (RFC 5802), without channel binding. */
public final class ScramExchange {
  public static final String MECHANISM = SCRAM_SHA_256.getName();

  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int NONCE_LENGTH = 24;

  // The library's parser refuses the empty user name that PostgreSQL's clients send.
  private static final Pattern CLIENT_FIRST =
      Pattern.compile("(?<header>[ny],,)(?<bare>n=[^,]*,r=(?<nonce>[!-~&&[^,]]+)(?:,.*)?)");
  private static final Pattern CLIENT_FINAL =
      Pattern.compile("(?<signed>(?<echo>c=[^,]*,r=[^,]*)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/]{43}=)");

  private final String user;
  private final ScramVerifier verifier;
  private String transcript = "";
  private String expectedEcho = "";

  ScramExchange(String user, ScramVerifier verifier) {
    this.user = user;
    this.verifier = verifier;
  }

  /** Answers the client's first message. */
  public String challenge(String clientFirst) {
    Matcher first = match(CLIENT_FIRST, clientFirst);
    ServerFirstMessage challenge =
        new ServerFirstMessage(
            first.group("nonce"),
            ScramFunctions.nonce(NONCE_LENGTH, RANDOM),
            base64(verifier.salt()),
            verifier.iterations());
    transcript = first.group("bare") + "," + challenge;
    expectedEcho =
        "c=" + base64(first.group("header").getBytes(UTF_8)) + ",r=" + challenge.getNonce();
    return challenge.toString();
  }

  /** Checks the client's proof, and returns the server's own. */
  public String verify(String clientFinal) {
    Matcher last = match(CLIENT_FINAL, clientFinal);
    if (!last.group("echo").equals(expectedEcho)) {
      throw malformed();
    }
    String signed = transcript + "," + last.group("signed");
    byte[] proof = Base64.getDecoder().decode(last.group("proof"));
    if (!ScramFunctions.verifyClientProof(SCRAM_SHA_256, proof, verifier.storedKey(), signed)) {
      throw SqlState.INVALID_PASSWORD.error(
          "password authentication failed for user \"" + user + '"');
    }
    return new ServerFinalMessage(
            ScramFunctions.serverSignature(SCRAM_SHA_256, verifier.serverKey(), signed))
        .toString();
  }

  private static Matcher match(Pattern pattern, String message) {
    Matcher matcher = pattern.matcher(message);
    if (!matcher.matches()) {
      throw malformed();
    }
    return matcher;
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static SeraiException malformed() {
    return SqlState.PROTOCOL_VIOLATION.error("malformed SCRAM message");
  }
}
