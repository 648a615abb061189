package io.serai.warehouse.control;

import io.serai.core.type.Type;
import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.TypeName;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.statement.Prepared;
import io.serai.warehouse.statement.Statements;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** PREPARE. Its names are those of the protocol's prepared statements too. */
final class Prepare implements Handler<ClientStatement.Prepare> {
  private final Statements statements;

  Prepare(Statements statements) {
    this.statements = statements;
  }

  @Override
  public CommandTag run(ClientStatement.Prepare prepare, Execution execution) {
    List<@Nullable Type> declared = new ArrayList<>();
    for (TypeName name : prepare.types()) {
      boolean isOpen = name.name().toString().equals("unknown");
      declared.add(isOpen ? null : execution.binder().type(name).withoutModifiers());
    }
    Prepared prepared =
        Prepared.of(
            prepare.statement().text(),
            statements.find(prepare.statement().tree()),
            execution.with(new Execution.Parameters(declared, null)));
    execution.objects().statements().put(prepare.name().text(), Optional.of(prepared));
    return CommandTag.of("PREPARE");
  }
}
