package io.serai.modeling.vault;

import io.serai.catalog.IndexNames;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Keeps a source's column names apart from the vault's own: load_ts becomes source_load_ts. */
public final class ColumnNames {
  private final Set<String> taken;
  private final Set<String> wanted;

  /** A substitute is none of the wanted names, so that those columns can keep theirs. */
  public ColumnNames(Collection<String> taken, Collection<String> wanted) {
    this.taken = new HashSet<>(taken);
    this.wanted = new HashSet<>(wanted);
  }

  public String take(String name) {
    String free =
        taken.contains(name)
            ? IndexNames.choose(
                "source_" + name, "", "", it -> taken.contains(it) || wanted.contains(it))
            : name;
    taken.add(free);
    return free;
  }
}
