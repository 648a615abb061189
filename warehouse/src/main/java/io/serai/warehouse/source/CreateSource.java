package io.serai.warehouse.source;

import io.serai.catalog.Source;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.Schemas;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.security.SecureRandom;
import java.util.HexFormat;

/** CREATE SOURCE. It returns once the tables can be named; their rows follow. */
record CreateSource(Sources sources) implements Handler<Statement.CreateSource> {
  private static final String COMMAND = "CREATE SOURCE";
  private static final SecureRandom RANDOM = new SecureRandom();

  @Override
  public CommandTag run(Statement.CreateSource create, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.standAlone(COMMAND);
    String name = create.name().text();
    Schemas.requireUnreserved(name);
    if (execution.catalog().source(name) != null) {
      execution.skipOrThrow(
          create.ifNotExists(),
          SqlState.DUPLICATE_SCHEMA.error("source \"" + name + "\" already exists"));
      return CommandTag.of(COMMAND);
    }
    long id = execution.engine().newId();
    // The random part keeps apart the sources of two copies of one folder.
    String identity = execution.catalog().shortWarehouseId() + "_" + id + "_" + randomHex(4);
    Source source = newSource(create, id, identity);
    sources.create(
        Connectors.of(source, execution.engine())
            .preparedIdentity()
            .map(prepared -> newSource(create, id, prepared))
            .orElse(source),
        execution);
    return CommandTag.of(COMMAND);
  }

  private static Source newSource(Statement.CreateSource create, long id, String identity) {
    return new Source(
        id,
        create.name().text(),
        create.type().text(),
        SourceOptions.of(create.options()),
        identity,
        randomHex(16),
        Source.Phase.ATTACHING);
  }

  private static String randomHex(int bytes) {
    byte[] random = new byte[bytes];
    RANDOM.nextBytes(random);
    return HexFormat.of().formatHex(random);
  }
}
