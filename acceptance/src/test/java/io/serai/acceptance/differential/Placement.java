package io.serai.acceptance.differential;

import static io.serai.acceptance.differential.Twins.execute;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.differential.Twins.Tables;
import io.serai.core.remote.Keep;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Deals the twins' tables out to Serai and its sources. A lone source is the database that gives
 * the expected answers; several have a database each.
 */
final class Placement {
  private static final Pattern TABLE =
      Pattern.compile("(?:TABLE|INTO|FROM|UPDATE|TRUNCATE|ON) (\\w+)");

  /** Where a table lives, and what Serai keeps of it. */
  enum Home {
    LOCAL(Keep.COPY),
    COPY(Keep.COPY),
    AUXILIARY(Keep.AUXILIARY),
    NOTHING(Keep.NOTHING),
    SECOND_AUXILIARY(Keep.AUXILIARY),
    SECOND_NOTHING(Keep.NOTHING);

    private final Keep keep;

    Home(Keep keep) {
      this.keep = keep;
    }

    private PostgresServer server() {
      return name().startsWith("SECOND") ? PostgresServer.second() : PostgresServer.shared();
    }
  }

  private final String schema;
  private final List<Home> homes;
  private final List<String> createTables;
  private final Map<String, Home> homeOfTable = new HashMap<>();
  private final Map<Home, String> databases = new LinkedHashMap<>();

  /** The schema in Serai has the name of the database with the expected answers. */
  Placement(String schema, Tables tables, List<String> createTables) {
    this.schema = schema;
    this.homes = tables.homes();
    this.createTables = createTables;
    for (int i = 0; homes.size() > 1 && i < createTables.size(); i++) {
      homeOfTable.put(tableOf(createTables.get(i)), homes.get(i % homes.size()));
    }
    for (Home home : byHome(createTables).keySet()) {
      if (home != Home.LOCAL) {
        databases.put(home, homes.size() == 1 ? schema : home.server().createDatabase("twins"));
      }
    }
  }

  String searchPath() {
    List<String> schemas = new ArrayList<>(List.of(schema));
    databases.keySet().forEach(home -> schemas.add(source(home)));
    return "SET search_path = " + String.join(", ", schemas);
  }

  /** Whether Serai stores the one table that a statement names. */
  boolean stores(String statement) {
    return homeOf(statement).keep == Keep.COPY;
  }

  /** Makes the schema, the sources and empty tables, in place of all that the databases hold. */
  void create(Connection serai, Connection postgres) throws SQLException {
    String empty = "DROP SCHEMA public CASCADE; CREATE SCHEMA public; ";
    execute(postgres, empty + String.join("; ", createTables));
    ImmutableListMultimap<Home, String> tables = byHome(createTables);
    execute(serai, "CREATE SCHEMA " + schema + "; " + String.join("; ", tables.get(Home.LOCAL)));
    for (Map.Entry<Home, String> database : databases.entrySet()) {
      Home home = database.getKey();
      if (homes.size() > 1) {
        home.server().execute(database.getValue(), empty + String.join("; ", tables.get(home)));
      }
      execute(
          serai,
          "CREATE SOURCE %s TYPE postgres WITH (url = '%s', username = '%s', keep = '%s')"
              .formatted(
                  source(home),
                  home.server().url(database.getValue()),
                  PostgresServer.USER,
                  home.keep));
    }
  }

  void drop(Connection serai) throws SQLException {
    execute(serai, "DROP SCHEMA " + schema + " CASCADE");
    for (Home home : databases.keySet()) {
      execute(serai, "DROP SOURCE " + source(home));
    }
  }

  /** The statements that make Serai wait for the sources. */
  List<String> syncs() {
    return databases.keySet().stream().map(home -> "SYNC " + source(home)).toList();
  }

  /** Changes the tables at their homes, and in the database with the expected answers. */
  final class Writer implements AutoCloseable {
    private final Connection serai;
    private final Connection postgres;
    private final Map<Home, Connection> others = new HashMap<>();

    /** Closing it leaves these two open. */
    Writer(Connection serai, Connection postgres) throws SQLException {
      this.serai = serai;
      this.postgres = postgres;
      for (Map.Entry<Home, String> database : databases.entrySet()) {
        if (homes.size() > 1) {
          others.put(database.getKey(), database.getKey().server().connect(database.getValue()));
        }
      }
    }

    /** Each home gets its statements as one transaction. */
    void commit(List<String> statements) throws SQLException {
      execute(postgres, transaction(statements));
      ImmutableListMultimap<Home, String> parts = byHome(statements);
      for (Home home : parts.keySet()) {
        if (home == Home.LOCAL) {
          Twins.onSerai(serai, transaction(parts.get(home)));
        } else if (others.containsKey(home)) {
          execute(others.get(home), transaction(parts.get(home)));
        }
      }
    }

    @Override
    public void close() throws SQLException {
      for (Connection other : others.values()) {
        other.close();
      }
    }
  }

  private String source(Home home) {
    return schema + "_" + home;
  }

  private ImmutableListMultimap<Home, String> byHome(List<String> statements) {
    return Multimaps.index(statements, this::homeOf);
  }

  private Home homeOf(String statement) {
    return homes.size() == 1 ? homes.get(0) : homeOfTable.get(tableOf(statement));
  }

  private static String tableOf(String statement) {
    Matcher table = TABLE.matcher(statement);
    if (!table.find()) {
      throw new IllegalArgumentException("no table in " + statement);
    }
    return table.group(1);
  }

  private static String transaction(List<String> statements) {
    return "BEGIN; " + String.join("; ", statements) + "; COMMIT";
  }
}
