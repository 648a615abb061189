package io.serai.routes.component;

import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.support.DefaultComponent;
import org.jspecify.annotations.Nullable;

/**
 * The {@code serai:} component: {@code serai:table:NAME}, {@code serai:view:NAME} and {@code
 * serai:query}. It uses the warehouse that it is given, or else opens its {@code data} folder, or
 * else takes the one warehouse in Camel's registry.
 */
public final class SeraiComponent extends DefaultComponent {
  private @Nullable Warehouse warehouse;
  private @Nullable String data;
  private @Nullable Warehouse opened;

  /** A warehouse that its owner closes. */
  public void setWarehouse(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /** A folder that the component opens on first use, and closes when it stops. */
  public void setData(String data) {
    this.data = data;
  }

  /** The warehouse that the endpoints use, in which a program can define its tables and views. */
  public synchronized Warehouse warehouse() {
    if (warehouse != null) {
      return warehouse;
    }
    if (data != null) {
      if (opened == null) {
        opened = Warehouse.open(Path.of(data));
      }
      return opened;
    }
    Warehouse registered = getCamelContext().getRegistry().findSingleByType(Warehouse.class);
    if (registered == null) {
      throw new IllegalStateException(
          "The serai component needs exactly one Warehouse in the registry, or one of its options"
              + " \"warehouse\" and \"data\"");
    }
    return registered;
  }

  @Override
  protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters)
      throws Exception {
    String[] parts = remaining.split(":", 2);
    String name = parts.length == 2 ? parts[1] : "";
    Endpoint endpoint;
    if (remaining.equals("query")) {
      endpoint = new QueryEndpoint(uri, this);
    } else if (parts[0].equals("table") && !name.isEmpty()) {
      endpoint = new TableEndpoint(uri, this, name);
    } else if (parts[0].equals("view") && !name.isEmpty()) {
      endpoint = new ViewEndpoint(uri, this, name);
    } else {
      throw new IllegalArgumentException("Use serai:table:NAME, serai:view:NAME or serai:query");
    }
    setProperties(endpoint, parameters);
    return endpoint;
  }

  @Override
  protected synchronized void doStop() throws Exception {
    if (opened != null) {
      opened.close();
      opened = null;
    }
    super.doStop();
  }
}
