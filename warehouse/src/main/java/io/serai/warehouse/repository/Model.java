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
import io.serai.core.remote.Keep;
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
  static final Model EMPTY = new Model(Memo.entry(null, Map.of(), Map::of));

  private static final Logger LOG = LoggerFactory.getLogger(Model.class);

  private final Memo<String, Optional<Blueprint>> blueprints = new Memo<>();
  private final Memo<Long, Description> relations = new Memo<>();

  /** Those that belong to no one relation. */
  private final Memo<List<Object>, List<Line>> parts = new Memo<>();

  private final List<Domains> allDomains = new ArrayList<>();

  private final Memo.Entry<Map<Probe, List<Code>>> found;

  /** What is said of one relation. Each part can outlast the others. */
  private record Description(
      Memo.Entry<Trace> trace, Memo.Entry<Domains> domains, Memo<String, List<Line>> parts) {}

  /** All that a description depends on. */
  private record Basis(
      Relation relation,
      List<Memo.@Nullable Entry<Trace>> inputs,
      Memo.@Nullable Entry<Optional<Blueprint>> blueprint,
      List<References.Link> links,
      Keep keep,
      String kind,
      List<@Nullable Object> remarks,
      Memo.Entry<Map<Probe, List<Code>>> found) {}

  private record Part(String name, Object basis, Supplier<List<Line>> lines) {}

  private Model(Memo.Entry<Map<Probe, List<Code>>> found) {
    this.found = found;
  }

  /** The model of another catalog, or of the same with other codes found in its data. */
  Model next(Catalog catalog, Map<Probe, List<Code>> codes) {
    Model next = new Model(Memo.entry(found, codes, () -> codes));
    next.new Builder(this, catalog).build();
    return next;
  }

  /** The rows of the parts that another model does not share, which may still have some of them. */
  Set<Line> linesNotIn(Model other) {
    Set<Line> lines = new LinkedHashSet<>();
    parts.forEachNotIn(other.parts, (key, part) -> lines.addAll(part));
    relations.forEachNotIn(
        other.relations,
        (id, own) -> own.parts.forEachNotIn(other.partsOf(id), (name, part) -> lines.addAll(part)));
    return lines;
  }

  /** For each relation. */
  List<Domains> domains() {
    return allDomains;
  }

  private Memo<String, List<Line>> partsOf(long relation) {
    Description known = relations.get(relation);
    return known == null ? new Memo<>() : known.parts;
  }

  private Memo.@Nullable Entry<Trace> traceOf(long relation) {
    Description known = relations.get(relation);
    return known == null ? null : known.trace;
  }

  private final class Builder {
    private final Model earlier;
    private final Catalog catalog;
    private final Definitions definitions;
    private final References references;
    private final Map<Long, List<Index>> indexes;
    private final Map<Long, String> pathways = new HashMap<>();
    private final Map<Long, List<Object>> comments = new HashMap<>();

    Builder(Model earlier, Catalog catalog) {
      this.earlier = earlier;
      this.catalog = catalog;
      this.definitions =
          new Definitions(
              catalog, id -> Optional.ofNullable(traceOf(id)).map(Memo.Entry::value).orElse(null));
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
            Arrays.asList(sink.name(), traceOf(sink.view())),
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

    /** Nearly all relations are as they were, so one cheap comparison comes before all others. */
    private void describe(Relation relation) {
      long id = relation.id();
      Basis basis =
          new Basis(
              relation,
              inputsOf(relation),
              relation instanceof VaultTable ? blueprints.entry(relation.schema()) : null,
              references.from(relation),
              catalog.keepOf(id),
              targetKind(relation),
              remarksOn(id),
              found);
      allDomains.add(
          relations
              .put(earlier.relations, id, basis, () -> describe(basis))
              .value()
              .domains
              .value());
    }

    private List<Memo.@Nullable Entry<Trace>> inputsOf(Relation relation) {
      List<Memo.@Nullable Entry<Trace>> inputs = new ArrayList<>();
      if (relation instanceof View view) {
        view.uses().forEach(input -> inputs.add(traceOf(input)));
      }
      return inputs;
    }

    private List<@Nullable Object> remarksOn(long relation) {
      List<@Nullable Object> said = new ArrayList<>(1);
      said.add(comments.get(relation));
      for (Index index : indexes.getOrDefault(relation, List.of())) {
        said.addAll(Arrays.asList(index, comments.get(index.id())));
      }
      return said;
    }

    private Description describe(Basis basis) {
      Relation relation = basis.relation;
      Description before = earlier.relations.get(relation.id());
      Memo.Entry<Trace> trace = trace(basis, before == null ? null : before.trace);
      List<Object> shape = List.of(relation, basis.links, basis.keep);
      Memo.Entry<Domains> domains =
          Memo.entry(
              before == null ? null : before.domains,
              List.of(shape, trace),
              guarded(
                  relation.qualifiedName(),
                  () -> Domains.of(relation, basis.links, trace.value(), catalog, definitions),
                  () -> new Domains(relation, List.of())));
      List<Line> process = ProcessLines.of(relation, catalog);
      List<Part> all =
          List.of(
              new Part(
                  "lineage",
                  List.of(trace, basis.kind),
                  () -> LineageLines.of(relation, basis.kind, trace.value(), catalog)),
              new Part("process", process, () -> process),
              new Part(
                  "relation",
                  Arrays.asList(shape, basis.remarks, relation instanceof View ? trace : null),
                  () -> new RelationLines(catalog, relation).all(basis.links, trace.value())),
              new Part(
                  "domains",
                  List.of(
                      domains, domains.value().probes().stream().map(found.value()::get).toList()),
                  () -> domains.value().lines(found.value())));
      Memo<String, List<Line>> own = new Memo<>();
      for (Part part : all) {
        own.put(
            earlier.partsOf(relation.id()),
            part.name,
            part.basis,
            guarded(List.of(part.name, relation.id()), part.lines, List::of));
      }
      return new Description(trace, domains, own);
    }

    private Memo.Entry<Trace> trace(Basis basis, Memo.@Nullable Entry<Trace> before) {
      Relation relation = basis.relation;
      List<Object> inputs = new ArrayList<>(List.of(relation, basis.inputs));
      Supplier<Trace> tracing = () -> definitions.trace(relation);
      if (relation instanceof VaultTable table) {
        List<Blueprint.Feed> feeds =
            Objects.requireNonNullElse(blueprints.get(table.schema()), Optional.<Blueprint>empty())
                .map(it -> it.feeds(table))
                .orElse(List.of());
        inputs.add(feeds);
        tracing = () -> VaultTraces.of(table, feeds);
      }
      return Memo.entry(
          before,
          inputs,
          guarded(relation.qualifiedName(), tracing, () -> definitions.untraced(relation)));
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
