package io.serai.warehouse.usage;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where processes leave the loads that {@code load_audit} does not hear of, for the writer. */
public final class Loads {
  private final List<Load> single = new ArrayList<>();
  private final Map<Load.Flow, Load> flowing = new LinkedHashMap<>();

  public synchronized void add(Load load) {
    if (load.kind().flows()) {
      flowing.merge(load.flow(), load, Load::plus);
    } else {
      single.add(load);
    }
  }

  synchronized List<Load> empty() {
    List<Load> all = new ArrayList<>(single);
    all.addAll(flowing.values());
    single.clear();
    flowing.clear();
    return all;
  }
}
