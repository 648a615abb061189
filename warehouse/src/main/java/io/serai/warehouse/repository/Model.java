package io.serai.warehouse.repository;

import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.Sink;
import io.serai.catalog.VaultTable;
import io.serai.catalog.View;
import io.serai.catalog.repository.Topic.Line;
import io.serai.catalog.vault.Blueprint;
import io.serai.catalog.vault.Vault;
import io.serai.sql.lineage.Definitions;
import io.serai.sql.lineage.Trace;
import io.serai.sql.lineage.VaultTraces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The rows that describe one catalog. It is built from an earlier model, whose parts it shares for
 * all that has not changed, and never changes afterwards.
 */
final class Model {
  static final Model EMPTY = new Model();

  private static final Logger LOG = LoggerFactory.getLogger(Model.class);

  private final Memo<Long, Trace> traces = new Memo<>();
  private final Memo<String, Optional<Blueprint>> blueprints = new Memo<>();
  private final Memo<Long, Domains> domains = new Memo<>();
  private final Memo<List<Object>, List<Line>> parts = new Memo<>();
  private final List<Domains> allDomains = new ArrayList<>();

  private Model() {}

  /** The model of another catalog, or of the same with other codes found in its data. */
  Model next(Catalog catalog, Map<Probe, List<Code>> found) {
    Model next = new Model();
    next.new Builder(this, catalog, found).build();
    return next;
  }

  /** The rows of the parts that another model does not share, which may still have some of them. */
  Set<Line> linesNotIn(Model other) {
    Set<Line> lines = new LinkedHashSet<>();
    parts.notIn(other.parts).forEach(lines::addAll);
    return lines;
  }

  /** For each relation. */
  List<Domains> domains() {
    return allDomains;
  }

  private final class Builder {
    private final Model earlier;
    private final Catalog catalog;
    private final Map<Probe, List<Code>> found;
    private final Definitions definitions;
    private final References references;
    private final Map<Long, List<Index>> indexes;
    private final Map<Long, String> pathways = new HashMap<>();
    private final Map<Long, List<Object>> comments = new HashMap<>();

    Builder(Model earlier, Catalog catalog, Map<Probe, List<Code>> found) {
      this.earlier = earlier;
      this.catalog = catalog;
      this.found = found;
      this.definitions = new Definitions(catalog, traces::get);
      this.references = new References(catalog);
      this.indexes = catalog.indexes().stream().collect(Collectors.groupingBy(Index::relation));
      catalog
          .pathways()
          .all()
          .forEach(it -> it.tables().forEach(table -> pathways.put(table.view(), it.name())));
      for (var comment : catalog.annotations().comments().entrySet()) {
        comments.computeIfAbsent(comment.getKey().id(), first -> new ArrayList<>()).add(comment);
      }
    }

    void build() {
      catalog.vaults().all().forEach(this::describe);
      catalog.relations().stream()
          .filter(it -> !(it instanceof View || it instanceof RepositoryTable))
          .forEach(this::describe);
      catalog.views().forEach(this::describe);
      for (Sink sink : catalog.sinks().all()) {
        part(
            List.of("sink", sink.id()),
            Arrays.asList(sink.name(), traces.entry(sink.view())),
            () -> LineageLines.of(sink, catalog, definitions));
      }
      List<Line> rest = CatalogLines.of(catalog);
      part(List.of("catalog"), rest, () -> rest);
      List<Line> processes = ProcessLines.of(catalog);
      part(List.of("processes"), processes, () -> processes);
    }

    private void describe(Vault vault) {
      List<@Nullable Object> basis = new ArrayList<>(List.of(vault));
      basis.addAll(catalog.requireSchema(vault.name()).relations());
      vault.mappings().forEach(it -> basis.add(catalog.relation(it.source())));
      Supplier<Optional<Blueprint>> draw = () -> Optional.of(new Blueprint(vault, catalog));
      Memo.Entry<Optional<Blueprint>> drawn =
          blueprints.put(
              earlier.blueprints, vault.name(), basis, guarded(vault, draw, Optional::empty));
      part(
          List.of("vault", vault.id()),
          drawn,
          () -> drawn.value().map(VaultLines::of).orElse(List.of()));
    }

    private void describe(Relation relation) {
      long id = relation.id();
      List<@Nullable Object> inputs = new ArrayList<>(List.of(relation));
      if (relation instanceof View view) {
        view.uses().forEach(input -> inputs.add(traces.entry(input)));
      }
      Supplier<Trace> tracing = () -> definitions.trace(relation);
      if (relation instanceof VaultTable table) {
        List<Blueprint.Feed> feeds =
            Objects.requireNonNullElse(blueprints.get(table.schema()), Optional.<Blueprint>empty())
                .map(it -> it.feeds(table))
                .orElse(List.of());
        inputs.add(feeds);
        tracing = () -> VaultTraces.of(table, feeds);
      }
      Memo.Entry<Trace> trace =
          traces.put(
              earlier.traces,
              id,
              inputs,
              guarded(relation.qualifiedName(), tracing, () -> definitions.untraced(relation)));
      String kind = targetKind(relation);
      part(
          List.of("lineage", id),
          List.of(trace, kind),
          () -> LineageLines.of(relation, kind, trace.value(), catalog));

      List<Line> process = ProcessLines.of(relation, catalog);
      part(List.of("process", id), process, () -> process);
      List<References.Link> links = references.from(relation);
      List<Object> shape = List.of(relation, links, catalog.keepOf(id));
      List<@Nullable Object> said = new ArrayList<>(Arrays.asList(shape, comments.get(id)));
      for (Index index : indexes.getOrDefault(id, List.of())) {
        said.addAll(Arrays.asList(index, comments.get(index.id())));
      }
      part(
          List.of("relation", id),
          Arrays.asList(said, relation instanceof View ? trace : null),
          () -> new RelationLines(catalog, relation).all(links, trace.value()));

      Memo.Entry<Domains> own =
          domains.put(
              earlier.domains,
              id,
              List.of(shape, trace),
              guarded(
                  relation.qualifiedName(),
                  () -> Domains.of(relation, links, trace.value(), catalog, definitions),
                  () -> new Domains(relation, List.of())));
      allDomains.add(own.value());
      part(
          List.of("domains", id),
          List.of(own, own.value().probes().stream().map(found::get).toList()),
          () -> own.value().lines(found));
    }

    private String targetKind(Relation relation) {
      if (relation instanceof VaultTable table) {
        return table.role().noun();
      }
      return pathways.containsKey(relation.id()) ? "pathway" : relation.kind();
    }

    private void part(List<Object> key, Object basis, Supplier<List<Line>> lines) {
      parts.put(earlier.parts, key, basis, guarded(key, lines, List::of));
    }
  }

  /** A fault in describing something must not keep a source's change, or a person's, out. */
  private static <T> Supplier<T> guarded(Object what, Supplier<T> work, Supplier<T> instead) {
    return () -> {
      try {
        return work.get();
      } catch (RuntimeException | AssertionError fault) {
        LOG.warn("The repository could not describe {}", what, fault);
        return instead.get();
      }
    };
  }
}
