package io.serai.warehouse.repository;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.Sink;
import io.serai.catalog.Source;
import io.serai.catalog.View;
import io.serai.catalog.repository.Topic;
import io.serai.catalog.repository.Topic.Line;
import io.serai.storage.Contents;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The repository's lineage as OpenLineage's run events: one for each mirrored table, view, sink and
 * vault table, and each table with a generated column. An event stays the same until what it says
 * changes.
 */
final class OpenLineage {
  private static final String PRODUCER = "urn:serai:warehouse";
  private static final String SPEC = "https://openlineage.io/spec/";
  private static final Map<String, String> SUBTYPES =
      Map.of("filter", "FILTER", "join", "JOIN", "group", "GROUP_BY");

  private final Catalog catalog;
  private final String namespace;
  private final Map<String, Relation> relations = new HashMap<>();
  private final ListMultimap<String, Line> edges = ArrayListMultimap.create();
  private final Map<List<String>, String> formulas = new HashMap<>();
  private final Map<String, Instant> changed = new HashMap<>();

  OpenLineage(Catalog catalog, Contents stored) {
    this.catalog = catalog;
    this.namespace = "serai://" + catalog.shortWarehouseId();
    catalog.relations().forEach(it -> relations.put(it.qualifiedName(), it));
    Versions.read(Topic.LINEAGE, stored).stream()
        .filter(it -> Boolean.TRUE.equals(it.cell("direct")))
        .sorted(Comparator.comparing(it -> it.cells().toString()))
        .forEach(it -> edges.put(it.text("target_table"), it));
    for (Line map : Versions.read(Topic.COLUMN_MAP, stored)) {
      if (!map.text("kind").equals("source")) {
        formulas.put(
            List.of(map.text("target_table"), map.text("target_column")), map.text("resolution"));
      }
    }
    Map.of(Topic.LINEAGE, "target_table", Topic.ATTRIBUTE, "table_name", Topic.ENTITY, "table_name")
        .forEach(
            (topic, column) ->
                Versions.since(topic, stored)
                    .forEach(
                        (line, time) ->
                            changed.merge(
                                line.text(column), time, (a, b) -> a.isAfter(b) ? a : b)));
  }

  void events(Consumer<ObjectNode> out) {
    for (Relation relation : catalog.relations()) {
      String name = relation.qualifiedName();
      if (relation instanceof MirroredTable
          || relation instanceof View
          || edges.containsKey(name)) {
        out.accept(event(name, namespace, relation, relation instanceof MirroredTable));
      }
    }
    for (Sink sink : catalog.sinks().all()) {
      Relation view = requireNonNull(catalog.relation(sink.view()));
      out.accept(event(sink.name(), sink.type() + "://" + sink.name(), view, false));
    }
  }

  private ObjectNode event(String name, String outputSpace, Relation shape, boolean isMirror) {
    ObjectNode event = JsonNodeFactory.instance.objectNode();
    event.put("eventType", "COMPLETE");
    event.put("eventTime", changed.getOrDefault(name, Instant.EPOCH).toString());
    event
        .put("producer", PRODUCER)
        .put("schemaURL", SPEC + "2-0-2/OpenLineage.json#/$defs/RunEvent");
    ObjectNode job = event.putObject("job").put("namespace", namespace).put("name", name);
    if (shape instanceof View view && name.equals(view.qualifiedName())) {
      facet(job, "sql", "1-0-1", "SQLJobFacet").put("query", view.sql());
    }
    ArrayNode inputs = event.putArray("inputs");
    ObjectNode output = dataset(event.putArray("outputs"), outputSpace, name, shape);
    ObjectNode lineage = facet(output, "columnLineage", "1-2-0", "ColumnLineageDatasetFacet");
    ObjectNode fields = lineage.putObject("fields");
    if (isMirror) {
      Source source = requireNonNull(catalog.source(shape.schema()));
      String origin = source.type() + "://" + source.name();
      dataset(inputs, origin, shape.name(), shape);
      for (Attribute column : shape.starred()) {
        if (column.isStored()) {
          input(inputsOf(fields, column.name()), origin, shape.name(), column.name())
              .put("type", "DIRECT")
              .put("subtype", "IDENTITY");
        }
      }
    }
    Set<String> read = new TreeSet<>();
    Set<List<@Nullable Object>> ofRows = new LinkedHashSet<>();
    for (Line edge : edges.get(name)) {
      read.add(edge.text("source_table"));
      if (edge.cell("source_column") == null) {
        continue;
      }
      if (!Boolean.TRUE.equals(edge.cell("whole_row"))) {
        add(edge, inputsOf(fields, edge.text("target_column")));
      } else if (ofRows.add(
          List.of(edge.text("source_table"), edge.text("source_column"), edge.text("role")))) {
        add(edge, lineage.withArray("dataset"));
      }
    }
    read.forEach(it -> dataset(inputs, namespace, it, requireNonNull(relations.get(it))));
    UUID run = UUID.nameUUIDFromBytes(event.toString().getBytes(UTF_8));
    event.putObject("run").put("runId", run.toString());
    return event;
  }

  private void add(Line edge, ArrayNode inputs) {
    String table = edge.text("source_table");
    String column = edge.text("source_column");
    ObjectNode how = input(inputs, namespace, table, column);
    String subtype = SUBTYPES.get(edge.text("role"));
    if (subtype != null) {
      how.put("type", "INDIRECT").put("subtype", subtype);
      return;
    }
    String formula =
        formulas.getOrDefault(List.of(edge.text("target_table"), edge.text("target_column")), "");
    boolean isCopy = formula.equals(requireNonNull(relations.get(table)).name() + "." + column);
    how.put("type", "DIRECT")
        .put("subtype", isCopy ? "IDENTITY" : "TRANSFORMATION")
        .put("description", formula);
  }

  private static ArrayNode inputsOf(ObjectNode fields, String column) {
    return fields.withObjectProperty(column).withArrayProperty("inputFields");
  }

  /** Adds an input field, and gives its one transformation. */
  private static ObjectNode input(ArrayNode inputs, String space, String table, String column) {
    ObjectNode input = inputs.addObject().put("namespace", space).put("name", table);
    return input.put("field", column).putArray("transformations").addObject();
  }

  private ObjectNode dataset(ArrayNode all, String space, String name, Relation shape) {
    ObjectNode dataset = all.addObject().put("namespace", space).put("name", name);
    ArrayNode fields = facet(dataset, "schema", "1-1-1", "SchemaDatasetFacet").putArray("fields");
    for (Attribute column : shape.columns()) {
      ObjectNode field = fields.addObject().put("name", column.name());
      field.put("type", column.type().toString());
      String comment = catalog.annotations().comment(shape, column);
      if (comment != null) {
        field.put("description", comment);
      }
    }
    return dataset;
  }

  private static ObjectNode facet(ObjectNode owner, String key, String version, String type) {
    return owner
        .withObjectProperty("facets")
        .putObject(key)
        .put("_producer", PRODUCER)
        .put("_schemaURL", "%sfacets/%s/%s.json#/$defs/%s".formatted(SPEC, version, type, type));
  }
}
