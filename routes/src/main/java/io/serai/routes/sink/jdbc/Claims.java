package io.serai.routes.sink.jdbc;

import io.serai.core.error.SqlState;
import io.serai.core.sink.SinkSettings;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.routes.feed.Json;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One target's row in {@code serai_sinks}: whose the table is, and what it holds. Each delivery
 * updates it first, so whoever has locked it knows that none is under way. A leader confirms its
 * term once it has the lock, so a successor either waits for its transaction or never meets it.
 */
record Claims(Table target, SinkSettings settings) {
  static final String TABLE = "serai_sinks";

  private static final Type NAME = Type.of(Kind.VARCHAR, 150);

  /**
   * What the row says.
   *
   * @param delivery the last one taken; 0 if the table needs a whole one
   */
  record Claim(String sink, long delivery, Managed managed) {}

  /**
   * The columns that the sink has made or taken over.
   *
   * @param types as the sink would declare them, by name; empty while one is being altered
   */
  record Managed(Map<String, String> types) {
    static final Managed NONE = new Managed(Map.of());
  }

  /** Ends the open transaction first. Null if nobody claims the table. */
  @Nullable Claim lock() throws SQLException {
    boolean exists = table().exists();
    link().connection().commit();
    if (!exists) {
      return null;
    }
    String row = table().sql() + " WHERE table_name = ?";
    link()
        .update(
            "UPDATE " + table().sql() + " SET delivery = delivery WHERE table_name = ?",
            target.name());
    settings.term().confirm();
    try (PreparedStatement select =
        link().connection().prepareStatement("SELECT sink, delivery, managed FROM " + row)) {
      select.setString(1, target.name());
      try (ResultSet found = select.executeQuery()) {
        return found.next()
            ? new Claim(
                found.getString(1), found.getLong(2), Json.read(found.getString(3), Managed.class))
            : null;
      }
    }
  }

  boolean isOurs(Claim claim) {
    return claim.sink().equals(settings.identity());
  }

  /** Claims the table, in place of anyone who does now, and gives up any other beside it. */
  void take() throws SQLException {
    Dialect dialect = link().dialect();
    if (!table().exists()) {
      table()
          .create(
              List.of(
                  "table_name " + dialect.declare(NAME) + " NOT NULL PRIMARY KEY",
                  "sink " + dialect.declare(NAME) + " NOT NULL",
                  "delivery " + dialect.declare(Type.BIGINT) + " NOT NULL",
                  "managed " + dialect.declare(Type.TEXT) + " NOT NULL"));
    }
    // By its key, since MySQL would lock every row that it looks at, and so wait for other sinks.
    String ours = "SELECT table_name FROM " + table().sql() + " WHERE sink = ? OR table_name = ?";
    for (String name : link().texts(ours, settings.identity(), target.name())) {
      link().update("DELETE FROM " + table().sql() + " WHERE table_name = ?", name);
    }
    link()
        .update(
            "INSERT INTO "
                + table().sql()
                + " (table_name, sink, delivery, managed) VALUES (?, ?, 0, ?)",
            target.name(),
            settings.identity(),
            Json.write(Managed.NONE));
  }

  /** Changes the row, unless someone else has. */
  Claim advance(Claim from, long delivery, Managed managed) throws SQLException {
    int rows =
        link()
            .update(
                "UPDATE "
                    + table().sql()
                    + " SET delivery = ?, managed = ?"
                    + " WHERE table_name = ? AND sink = ? AND delivery = ?",
                delivery,
                Json.write(managed),
                target.name(),
                from.sink(),
                from.delivery());
    if (rows != 1) {
      throw settings.error(
          SqlState.SERIALIZATION_FAILURE, "found its row in " + TABLE + " changed by another");
    }
    settings.term().confirm();
    return new Claim(from.sink(), delivery, managed);
  }

  void release() throws SQLException {
    if (table().exists()) {
      link()
          .update(
              "DELETE FROM " + table().sql() + " WHERE table_name = ? AND sink = ?",
              target.name(),
              settings.identity());
    }
  }

  private Table table() {
    return target.beside(TABLE);
  }

  private Link link() {
    return target.link();
  }
}
