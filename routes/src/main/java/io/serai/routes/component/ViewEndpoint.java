package io.serai.routes.component;

import org.apache.camel.Consumer;
import org.apache.camel.Processor;

/** {@code serai:view:NAME}: starts an exchange for each net change of a materialized view. */
public final class ViewEndpoint extends SeraiEndpoint {
  private final String view;
  private boolean snapshot = true;

  ViewEndpoint(String uri, SeraiComponent component, String view) {
    super(uri, component);
    this.view = view;
  }

  /** Whether to begin with the rows that the view holds when the route starts. */
  public void setSnapshot(boolean snapshot) {
    this.snapshot = snapshot;
  }

  @Override
  public Consumer createConsumer(Processor processor) throws Exception {
    Consumer consumer = new ViewConsumer(this, processor, view, snapshot);
    configureConsumer(consumer);
    return consumer;
  }
}
