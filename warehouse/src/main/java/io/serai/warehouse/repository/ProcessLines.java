package io.serai.warehouse.repository;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.Sink;
import io.serai.catalog.Source;
import io.serai.catalog.View;
import io.serai.catalog.repository.Topic;
import io.serai.catalog.repository.Topic.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that describe one ETL process: what it is, what it reads and what it fills. */
public final class ProcessLines {
  private final long id;
  private final String name;
  private final List<Line> lines = new ArrayList<>();

  public ProcessLines(long id, String name, String kind, @Nullable String type) {
    this.id = id;
    this.name = name;
    lines.add(Topic.ETL_PROCESS.line(name, kind, type, id));
  }

  /** Those of sources and sinks. A source's targets go with its tables. */
  static List<Line> of(Catalog catalog) {
    List<Line> lines = new ArrayList<>();
    for (Source source : catalog.sources()) {
      if (source.phase() == Source.Phase.ACTIVE || source.phase() == Source.Phase.PAUSED) {
        lines.addAll(
            new ProcessLines(source.id(), source.name(), "source", source.type())
                .from("source", source.name())
                .lines);
      }
    }
    for (Sink sink : catalog.sinks().all()) {
      lines.addAll(
          new ProcessLines(sink.id(), sink.name(), "sink", sink.type())
              .from(requireNonNull(catalog.relation(sink.view())))
              .to("sink", sink.name())
              .lines);
    }
    return lines;
  }

  /** Those that say what fills a relation. */
  static List<Line> of(Relation relation, Catalog catalog) {
    String name = relation.qualifiedName();
    if (relation instanceof MirroredTable table) {
      return List.of(Topic.ETL_TARGET.line(table.schema(), table.kind(), name, table.source()));
    }
    if (!(relation instanceof View view && view.materialized())) {
      return List.of();
    }
    ProcessLines process = new ProcessLines(view.id(), name, "view", null).to(view.kind(), name);
    view.uses().stream()
        .flatMap(id -> Stream.ofNullable(catalog.relation(id)))
        .forEach(process::from);
    return process.lines;
  }

  public ProcessLines from(String kind, String source) {
    lines.add(Topic.ETL_SOURCE.line(name, kind, source, id));
    return this;
  }

  public ProcessLines to(String kind, String target) {
    lines.add(Topic.ETL_TARGET.line(name, kind, target, id));
    return this;
  }

  public List<Line> lines() {
    return lines;
  }

  private ProcessLines from(Relation relation) {
    return from(relation.kind(), relation.qualifiedName());
  }
}
