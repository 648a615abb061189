package io.serai.routes.sink.cassandra;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.metadata.Node;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.sink.Shape;
import io.serai.routes.sink.cassandra.Claims.Claim;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides whether a sink may write to a table, and so destroy it or its rows. */
record Ownership(Link link, Claims claims, Destination destination) {
  private static final int USUAL_REPLICAS = 3;

  Ownership(Link link) {
    this(link, new Claims(link), link.destination());
  }

  /** For a statement, which may take the table over. It makes the table if that is missing. */
  void attach(Shape shape) {
    TableDefinition wanted = new RowFormat(shape, destination, false).definition();
    prepareKeyspace();
    Claim claim = claims.read();
    TableDefinition table = link.describe(destination.table());
    if (claims.isOurs(claim) && table != null) {
      return;
    }
    if (table != null && !destination.replaces()) {
      requireFree(claim, table);
      if (!table.growsInto(wanted)) {
        throw refusal("has other columns or another key")
            .detail("The sink needs " + wanted.primaryKey() + ".");
      }
    }
    claims.write(0, 0);
    if (table == null) {
      link.run(wanted.create(destination.cql()));
    }
  }

  /** For a sink that runs, and takes nothing from anyone. */
  Claim open() {
    prepareKeyspace();
    Claim claim = claims.read();
    TableDefinition table = link.describe(destination.table());
    if (!claims.isOurs(claim)) {
      requireFree(claim, table);
    } else if (table != null && claim.placement().equals(destination.placement())) {
      return claim;
    }
    claims.write(0, 0);
    return claims.read();
  }

  /** Leaves the table with this definition and no rows. */
  void clear(@Nullable TableDefinition table, TableDefinition wanted) {
    if (table != null && table.growsInto(wanted)) {
      if (!table.equals(wanted)) {
        link.run(wanted.add(destination.cql(), table));
      }
      link.run("TRUNCATE " + destination.cql());
      return;
    }
    if (table != null) {
      link.run("DROP TABLE IF EXISTS " + destination.cql());
    }
    link.run(wanted.create(destination.cql()));
  }

  void release() {
    if (link.describe(Claims.TABLE) != null) {
      claims.release();
    }
  }

  private void requireFree(Claim claim, @Nullable TableDefinition table) {
    if (!claim.sink().isEmpty()) {
      throw refusal("another sink has");
    }
    if (table != null
        && link.run("SELECT * FROM " + destination.cql() + " LIMIT 1").one() != null) {
      throw refusal("has other rows");
    }
  }

  private SeraiException refusal(String which) {
    return destination
        .settings()
        .error(SqlState.DUPLICATE_TABLE, "may not write to " + destination + ", which " + which)
        .hint(
            "Name another table, or let this sink replace it with the option existing ="
                + " 'replace'.");
  }

  /** It looks first, since even IF NOT EXISTS needs the right to create. */
  private void prepareKeyspace() {
    if (link.keyspace().isEmpty()) {
      createKeyspace();
    }
    if (link.describe(Claims.TABLE) == null) {
      claims.createTable();
    }
  }

  private void createKeyspace() {
    AsyncResultSet answer = link.run("SELECT key FROM system.local WHERE key = 'local'");
    String datacenter =
        Objects.requireNonNull(answer.getExecutionInfo().getCoordinator()).getDatacenter();
    long nodes =
        link.session().getMetadata().getNodes().values().stream()
            .map(Node::getDatacenter)
            .filter(it -> Objects.equals(it, datacenter))
            .count();
    if (destination.replicas() > nodes) {
      throw destination
          .settings()
          .error(SqlState.INVALID_PARAMETER_VALUE, "asks for more replicas than there are nodes")
          .hint("Give a replication_factor of at most " + nodes + ".");
    }
    link.run(
        """
        CREATE KEYSPACE IF NOT EXISTS %s
        WITH replication = {'class': 'NetworkTopologyStrategy', '%s': %s}"""
            .formatted(
                Destination.quote(destination.keyspace()),
                String.valueOf(datacenter).replace("'", "''"),
                destination.replicas() > 0
                    ? destination.replicas()
                    : Math.min(nodes, USUAL_REPLICAS)));
  }
}
