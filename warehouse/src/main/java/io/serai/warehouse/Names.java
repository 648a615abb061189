package io.serai.warehouse;

import io.serai.core.error.SqlState;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A session's prepared statements, portals or cursors. The one with no name may be replaced. */
public final class Names<T> {
  public static final String UNNAMED = "";
  private static final int MAX_NAMES = 10_000;

  private final String noun;
  private final SqlState missing;
  private final SqlState duplicate;
  private final Consumer<T> release;
  private final Map<String, T> byName = new LinkedHashMap<>();

  public Names(String noun, SqlState missing, SqlState duplicate, Consumer<T> release) {
    this.noun = noun;
    this.missing = missing;
    this.duplicate = duplicate;
    this.release = release;
  }

  public T get(String name) {
    T found = byName.get(name);
    if (found == null) {
      throw missing.error(noun + " \"" + name + "\" does not exist");
    }
    return found;
  }

  public void put(String name, T value) {
    if (name.equals(UNNAMED)) {
      remove(name);
    } else if (byName.containsKey(name)) {
      throw duplicate.error(noun + " \"" + name + "\" already exists");
    } else if (byName.size() >= MAX_NAMES) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED
          .error("a session can hold at most " + MAX_NAMES + " " + noun + "s")
          .hint("Close those that are no longer needed.");
    }
    byName.put(name, value);
  }

  public void remove(String name) {
    T removed = byName.remove(name);
    if (removed != null) {
      release.accept(removed);
    }
  }

  /** As {@link #remove}, but fails if there is none of that name. */
  public void removeExisting(String name) {
    get(name);
    remove(name);
  }

  public void removeIf(Predicate<T> condition) {
    all()
        .forEach(
            (name, value) -> {
              if (condition.test(value)) {
                remove(name);
              }
            });
  }

  public boolean contains(String name) {
    return byName.containsKey(name);
  }

  /** A copy, oldest first. */
  public Map<String, T> all() {
    return new LinkedHashMap<>(byName);
  }

  public void clear() {
    byName.values().forEach(release);
    byName.clear();
  }
}
