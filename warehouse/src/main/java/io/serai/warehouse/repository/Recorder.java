package io.serai.warehouse.repository;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.repository.Topic.Line;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.storage.Contents;
import io.serai.warehouse.engine.CatalogFollower;
import io.serai.warehouse.engine.Engine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the topics in step with the catalog. Nothing is read or worked out until the first change,
 * which also mends whatever the stored rows lack.
 */
final class Recorder implements CatalogFollower, Addenda {
  private final Engine engine;

  /** Once it is loaded, only the commit thread replaces it or uses its versions. */
  private volatile @Nullable State state;

  /**
   * How things stand after the last commit.
   *
   * @param isWritten false while the stored rows may differ from the model's
   */
  record State(Model model, Map<Probe, List<Code>> found, Versions versions, boolean isWritten) {}

  Recorder(Engine engine) {
    this.engine = engine;
  }

  @Override
  public Consumer<Changeset> prepare(Contents before, Catalog after) {
    State seen = state(before);
    Model model = seen.model().next(after, seen.found());
    return changes -> {
      Map<Probe, List<Code>> found = state(changes).found();
      write(found.equals(seen.found()) ? model : model.next(after, found), found, changes);
    };
  }

  @Override
  public Transaction replace(Set<Line> old, Set<Line> now) {
    return changes -> {
      if (!state(changes).isWritten()) {
        record(Map.of(), changes);
      }
      state(changes).versions().replace(old, now, changes);
    };
  }

  /** Takes what probes have found. No codes means that there is no domain. */
  void record(Map<Probe, List<Code>> results, Changeset changes) {
    State last = state(changes);
    Map<Probe, List<Code>> found = new HashMap<>(last.found());
    found.putAll(results);
    found.values().removeIf(List::isEmpty);
    write(last.model().next(engine.catalogOf(changes), found), found, changes);
  }

  /** The given contents are read only if nothing has been since the warehouse opened. */
  State state(Contents stored) {
    State known = state;
    return known == null ? load(stored) : known;
  }

  private void write(Model model, Map<Probe, List<Code>> found, Changeset changes) {
    State last = requireNonNull(state);
    Versions versions = last.versions();
    if (last.isWritten()) {
      versions.replace(last.model().linesNotIn(model), model.linesNotIn(last.model()), changes);
    } else {
      versions.replace(versions.all(), model.linesNotIn(Model.EMPTY), changes);
    }
    Map<Probe, List<Code>> wanted = new HashMap<>();
    if (!found.isEmpty()) {
      for (Domains domains : model.domains()) {
        domains.probes().stream()
            .filter(found::containsKey)
            .forEach(it -> wanted.put(it, found.get(it)));
      }
    }
    if (last.found().entrySet().stream()
        .anyMatch(it -> !wanted.getOrDefault(it.getKey(), List.of()).containsAll(it.getValue()))) {
      versions.rewriteValues(changes);
    }
    state = new State(model, wanted, versions, true);
  }

  private synchronized State load(Contents stored) {
    State loaded = state;
    if (loaded == null) {
      Catalog catalog = engine.catalogOf(stored);
      Versions versions = new Versions(stored);
      Model bare = Model.EMPTY.next(catalog, Map.of());
      Map<Probe, List<Code>> found = foundIn(versions.data(), bare);
      loaded = new State(bare.next(catalog, found), found, versions, false);
      state = loaded;
    }
    return loaded;
  }

  /** What the probes had found before the warehouse was opened. */
  private static Map<Probe, List<Code>> foundIn(Set<Line> values, Model model) {
    Map<List<String>, List<Code>> byColumn = new HashMap<>();
    values.stream()
        .sorted(Comparator.comparing(it -> (Integer) requireNonNull(it.cell("position"))))
        .forEach(
            it ->
                byColumn
                    .computeIfAbsent(
                        List.of(it.text("table_name"), it.text("column_name")),
                        first -> new ArrayList<>())
                    .add(new Code(it.text("value"), (String) it.cell("meaning"))));
    Map<Probe, List<Code>> found = new HashMap<>();
    for (Domains domains : model.domains()) {
      for (Domains.Domain domain : domains.all()) {
        List<Code> codes =
            byColumn.get(List.of(domains.relation().qualifiedName(), domain.column().name()));
        if (domain.probe() != null && codes != null) {
          found.put(domain.probe(), codes);
        }
      }
    }
    return found;
  }
}
