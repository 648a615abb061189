package io.serai.catalog;

/**
 * Someone who may log in.
 *
 * @param verifier a SCRAM-SHA-256 verifier, in the form of PostgreSQL's {@code rolpassword}
 */
public record User(String name, String verifier) {
  @Override
  public String toString() {
    return "user " + name;
  }
}
