package io.serai.warehouse.session;

import io.serai.warehouse.Warehouse;
import io.serai.warehouse.WarehouseProvider;
import java.nio.file.Path;

/** Opens a warehouse that runs in this process. */
public final class FolderWarehouseProvider implements WarehouseProvider {
  @Override
  public Warehouse open(Path folder) {
    return EmbeddedWarehouse.open(folder);
  }
}
