package io.serai.warehouse.repository;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.DomainMap;
import io.serai.catalog.Referent;
import io.serai.catalog.Relation;
import io.serai.catalog.Source;
import io.serai.catalog.SubjectArea;
import io.serai.catalog.repository.Topic;
import io.serai.catalog.repository.Topic.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows that belong to no one relation: sources, subject areas, and people's maps. */
final class CatalogLines {
  private final Catalog catalog;
  private final Map<Referent, String> comments;
  private final List<Line> lines = new ArrayList<>();

  private CatalogLines(Catalog catalog) {
    this.catalog = catalog;
    this.comments = catalog.annotations().comments();
  }

  static List<Line> of(Catalog catalog) {
    CatalogLines all = new CatalogLines(catalog);
    catalog.sources().forEach(all::source);
    catalog.annotations().areas().forEach(all::area);
    catalog.annotations().maps().forEach(all::map);
    for (var schema : catalog.schemas()) {
      String kind = catalog.source(schema.name()) == null ? "schema" : "source";
      all.comment(kind, schema.name(), Referent.schema(schema.name()));
    }
    catalog.sinks().all().forEach(it -> all.comment("sink", it.name(), Referent.of(it)));
    catalog.pathways().all().forEach(it -> all.comment("pathway", it.name(), Referent.of(it)));
    catalog
        .enums()
        .all()
        .forEach(it -> all.comment("type", it.schema() + "." + it.name(), Referent.of(it)));
    return all.lines;
  }

  static Relation table(Referent column, Catalog catalog) {
    return requireNonNull(catalog.relation(column.id()));
  }

  static String column(Referent column, Catalog catalog) {
    return requireNonNull(table(column, catalog).numbered(column.number())).name();
  }

  private void source(Source source) {
    boolean paused = source.phase() == Source.Phase.PAUSED;
    if (paused || source.phase() == Source.Phase.ACTIVE) {
      lines.add(
          Topic.SOURCE.line(
              source.name(),
              source.type(),
              source.keep().toString(),
              paused,
              comments.get(Referent.schema(source.name()))));
    }
  }

  private void area(String name, SubjectArea area) {
    lines.add(Topic.SUBJECT_AREA.line(name, area.description()));
    for (long id : area.tables()) {
      String table = requireNonNull(catalog.relation(id)).qualifiedName();
      lines.add(Topic.SUBJECT_AREA_TABLE.line(name, table));
    }
  }

  private void map(String name, DomainMap map) {
    for (DomainMap.Pair pair : map.pairs()) {
      lines.add(
          Topic.DOMAIN_MAP.line(
              table(map.from(), catalog).qualifiedName(),
              column(map.from(), catalog),
              pair.from(),
              table(map.to(), catalog).qualifiedName(),
              column(map.to(), catalog),
              pair.to(),
              pair.resolution() == null ? map.description() : pair.resolution(),
              name));
    }
  }

  private void comment(String kind, String name, Referent referent) {
    if (comments.containsKey(referent)) {
      lines.add(Topic.OBJECT_COMMENT.line(kind, name, comments.get(referent)));
    }
  }
}
