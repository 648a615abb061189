package io.serai.routes.postgres;

import java.sql.SQLException;

/**
 * What one attempt to read or follow the source works with.
 *
 * @param control an ordinary session that is in no transaction
 */
record Attempt(
    Options options,
    Sessions sessions,
    Session control,
    Mirrors mirrors,
    Intake intake,
    Requests requests,
    Watch watch,
    Progress progress) {

  Installation installation() {
    return new Installation(options, control);
  }

  Definitions definitions() {
    return new Definitions(options, mirrors, intake);
  }

  Slot slot() {
    return new Slot(control, options.installed());
  }

  ChangeStream stream(Position from) throws SQLException {
    long slotAt = slot().awaitRelease(from);
    return new ChangeStream(options, sessions.openReplication(), from, slotAt, intake::durable);
  }
}
