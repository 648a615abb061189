package io.serai.routes.component;

import io.serai.warehouse.TableChanges.Operation;
import org.apache.camel.Producer;

/** {@code serai:table:NAME}: writes each exchange to a local table as one transaction. */
public final class TableEndpoint extends SeraiEndpoint {
  private final String table;
  private Operation operation = Operation.INSERT;

  TableEndpoint(String uri, SeraiComponent component, String table) {
    super(uri, component);
    this.table = table;
  }

  /** What to do with the rows of a message that has no {@link SeraiHeaders#OPERATION}. */
  public void setOperation(Operation operation) {
    this.operation = operation;
  }

  @Override
  public Producer createProducer() {
    return new TableProducer(this, table, operation);
  }
}
