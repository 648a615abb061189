package io.serai.routes.component;

import io.serai.warehouse.Warehouse;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultEndpoint;

/** What the three endpoints share. Each works in one direction, and refuses the other. */
public abstract class SeraiEndpoint extends DefaultEndpoint {
  private final SeraiComponent component;

  SeraiEndpoint(String uri, SeraiComponent component) {
    super(uri, component);
    this.component = component;
  }

  @Override
  public Producer createProducer() {
    throw new UnsupportedOperationException("A view cannot be written: use to(\"serai:table:…\")");
  }

  @Override
  public Consumer createConsumer(Processor processor) throws Exception {
    throw new UnsupportedOperationException(
        "Only a materialized view can start a route: use from(\"serai:view:…\")");
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  Warehouse warehouse() {
    return component.warehouse();
  }
}
