package io.serai.warehouse;

import java.nio.file.Path;

/** What {@link Warehouse#open} finds through the service loader, so the API names no engine. */
public interface WarehouseProvider {
  Warehouse open(Path folder);
}
