package io.serai.warehouse.engine;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.sql.bind.Binder;
import io.serai.sql.planner.Planner;
import io.serai.sql.planner.answer.ViewShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The materialized views in the form that queries are matched against. A view is brought into it
 * once, and again only if its meaning may have changed.
 */
public final class ViewShapes {
  private static final int MAX_QUERIED_SETS = 1000;

  private final Cache<Catalog, OfCatalog> catalogs = cache().weakKeys().build();
  private final Cache<View, Made> shapes = cache().weakKeys().build();

  /** Holds no reference to the view, whose weak key would then never go. */
  private record Made(List<Relation> inputs, @Nullable ViewShape shape) {}

  /** The views of one catalog, by the relations that they scan. It must not keep that catalog. */
  public final class OfCatalog {
    private final Map<Set<Long>, List<View>> byInputs = new HashMap<>();
    private final Set<Long> indexed;
    private final Cache<Set<Long>, List<ViewShape>> answers =
        cache().maximumSize(MAX_QUERIED_SETS).build();

    private OfCatalog(Catalog catalog) {
      this.indexed = catalog.indexes().stream().map(Index::relation).collect(Collectors.toSet());
      Map<Long, Set<Long>> scanned = new HashMap<>();
      for (View view : catalog.views()) {
        Set<Long> inputs = new HashSet<>();
        view.uses().forEach(id -> inputs.addAll(scanned.getOrDefault(id, Set.of(id))));
        if (view.isMaintained() && view.isStartable()) {
          // A query may leave out any of the dimensions.
          Relation fact = StarLayout.factOf(view, catalog);
          inputs.removeIf(id -> fact == null || id != fact.id());
        }
        if (view.isMaintained()) {
          byInputs.computeIfAbsent(inputs, first -> new ArrayList<>()).add(view);
        } else if (!view.materialized()) {
          scanned.put(view.id(), inputs);
        }
      }
    }

    /** The views that scan some of the relations and no others. */
    public List<ViewShape> readingOnly(Set<Long> relations, Catalog catalog) {
      return byInputs.isEmpty()
          ? List.of()
          : answers.get(relations, first -> find(relations, catalog));
    }

    public boolean isIndexed(long view) {
      return indexed.contains(view);
    }

    private List<ViewShape> find(Set<Long> relations, Catalog catalog) {
      return byInputs.entrySet().stream()
          .filter(entry -> !entry.getKey().isEmpty() && relations.containsAll(entry.getKey()))
          .flatMap(entry -> entry.getValue().stream())
          .flatMap(view -> Stream.ofNullable(shapeOf(view, catalog)))
          .toList();
    }
  }

  ViewShapes() {}

  public OfCatalog of(Catalog catalog) {
    return catalogs.get(catalog, OfCatalog::new);
  }

  /** Does now what queries would otherwise wait for. An interrupt stops it. */
  public void prepare(Catalog catalog) {
    for (View view : catalog.views()) {
      if (view.isMaintained() && !Thread.currentThread().isInterrupted()) {
        shapeOf(view, catalog);
      }
    }
  }

  private @Nullable ViewShape shapeOf(View view, Catalog catalog) {
    List<Relation> inputs =
        catalog.upstream(List.of(view)).stream().filter(it -> it.id() != view.id()).toList();
    Made made = shapes.getIfPresent(view);
    if (made == null || !made.inputs().equals(inputs)) {
      made = new Made(inputs, make(view, catalog));
      shapes.put(view, made);
    }
    return made.shape();
  }

  /** A view that cannot be bound or planned keeps only its own readers out. */
  private static @Nullable ViewShape make(View view, Catalog catalog) {
    try {
      return Planner.shapeOf(view, Binder.definition(catalog, view));
    } catch (RuntimeException | AssertionError unusable) {
      return null;
    }
  }

  private static Caffeine<Object, Object> cache() {
    return Caffeine.newBuilder().executor(Runnable::run);
  }
}
