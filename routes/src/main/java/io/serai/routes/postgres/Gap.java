package io.serai.routes.postgres;

import java.sql.SQLException;

/** The stream cannot carry on from the warehouse's position, for the reason in the message. */
final class Gap extends SQLException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  Gap(String reason) {
    super(reason);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }

  static Gap restored() {
    return new Gap("the server lacks changes that it had sent, as after a restore or a failover");
  }
}
