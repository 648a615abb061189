package io.serai.server.status;

import java.util.Locale;

/** The parts of a status report, each the result of one statement. */
public enum Status {
  SOURCES("SHOW SOURCES"),
  VIEWS("SHOW VIEWS"),
  ROUTES("SHOW ROUTES"),
  SINKS("SHOW SINKS"),
  CHANGES("SHOW CHANGES"),
  MEMBERS("SHOW MEMBERS");

  private final String statement;

  Status(String statement) {
    this.statement = statement;
  }

  public String statement() {
    return statement;
  }

  public String title() {
    return name().toLowerCase(Locale.ROOT);
  }
}
