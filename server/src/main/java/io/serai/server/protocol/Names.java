package io.serai.server.protocol;

import io.serai.core.error.SqlState;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A session's prepared statements, or its portals. The one with no name may be replaced. */
final class Names<T> {
  static final String UNNAMED = "";

  private final String noun;
  private final SqlState missing;
  private final SqlState duplicate;
  private final Consumer<T> release;
  private final Map<String, T> byName = new HashMap<>();

  Names(String noun, SqlState missing, SqlState duplicate, Consumer<T> release) {
    this.noun = noun;
    this.missing = missing;
    this.duplicate = duplicate;
    this.release = release;
  }

  T get(String name) {
    T found = byName.get(name);
    if (found == null) {
      throw missing.error(noun + " \"" + name + "\" does not exist");
    }
    return found;
  }

  void put(String name, T value) {
    if (name.equals(UNNAMED)) {
      remove(name);
    } else if (byName.containsKey(name)) {
      throw duplicate.error(noun + " \"" + name + "\" already exists");
    } else if (byName.size() >= Limits.NAMES) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("a session can hold at most " + Limits.NAMES + " " + noun + "s")
          .hint("Close those that are no longer needed.");
    }
    byName.put(name, value);
  }

  void remove(String name) {
    T removed = byName.remove(name);
    if (removed != null) {
      release.accept(removed);
    }
  }

  void clear() {
    byName.values().forEach(release);
    byName.clear();
  }
}
