package io.serai.warehouse.repository;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.Sink;
import io.serai.catalog.VaultTable;
import io.serai.catalog.View;
import io.serai.catalog.repository.Topic;
import io.serai.catalog.repository.Topic.Line;
import io.serai.sql.lineage.Definitions;
import io.serai.sql.lineage.Flow;
import io.serai.sql.lineage.Role;
import io.serai.sql.lineage.Trace;
import io.serai.sql.lineage.Use;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The lineage, the column maps and the domain maps that lead to one relation or sink. */
final class LineageLines {
  static final String SINK = "sink";

  private final Catalog catalog;
  private final String target;
  private final String kind;
  private final Trace trace;
  private final List<Line> lines = new ArrayList<>();

  private LineageLines(Catalog catalog, String target, String kind, Trace trace) {
    this.catalog = catalog;
    this.target = target;
    this.kind = kind;
    this.trace = trace;
  }

  static List<Line> of(Relation relation, String kind, Trace trace, Catalog catalog) {
    LineageLines all = new LineageLines(catalog, relation.qualifiedName(), kind, trace);
    return all.to(relation);
  }

  static List<Line> of(Sink sink, Catalog catalog, Definitions definitions) {
    Relation view = requireNonNull(catalog.relation(sink.view()));
    return new LineageLines(catalog, sink.name(), SINK, definitions.copyOf(view)).to(view);
  }

  private List<Line> to(Relation shape) {
    Set<Long> withColumns =
        trace.uses().stream()
            .filter(it -> it.column() != Use.ROWS)
            .map(Use::relation)
            .collect(Collectors.toSet());
    // How a vault's view picks its versions would be nine in ten of the rows, and tell nothing.
    boolean isVaultsOwn = shape instanceof View && catalog.vaults().named(shape.schema()) != null;
    for (int i = 0; i < shape.columns().size(); i++) {
      Attribute column = shape.columns().get(i);
      Flow flow = trace.columns().get(i);
      Set<Use> uses = new LinkedHashSet<>(flow.uses());
      if (!isVaultsOwn) {
        uses.addAll(trace.rows());
      }
      for (Use use : uses) {
        boolean isSaid =
            (use.column() == Use.ROWS && withColumns.contains(use.relation()))
                || (!use.direct() && uses.contains(use.asDirect()));
        if (!isSaid) {
          lines.add(
              Topic.LINEAGE.line(
                  table(use),
                  column(use),
                  target,
                  column.name(),
                  use.role().word(),
                  use.direct(),
                  trace.rows().contains(use),
                  kind));
        }
      }
      boolean isComputed =
          shape instanceof View
              || shape instanceof VaultTable
              || Definitions.formulaOf(shape, column) != null;
      if (isComputed) {
        map(flow, column.name());
      }
    }
    return lines;
  }

  private void map(Flow flow, String column) {
    List<Use> read =
        flow.uses().stream().filter(it -> it.direct() && it.column() != Use.ROWS).toList();
    List<Use> from = read.stream().filter(it -> it.role() == Role.VALUE).toList();
    if (from.isEmpty()) {
      // A rank, a count or a constant: it is mapped from what there is.
      from =
          read.isEmpty()
              ? trace.rows().stream().filter(it -> it.direct() && it.column() == Use.ROWS).toList()
              : read;
    }
    for (Use use : from) {
      lines.add(Topic.COLUMN_MAP.line(table(use), column(use), target, column, kind, flow.text()));
    }
    for (Flow.Recoding code : flow.recodings()) {
      lines.add(
          Topic.DOMAIN_MAP.line(
              table(code.column()),
              column(code.column()),
              code.from(),
              target,
              column,
              code.to(),
              code.from() == null ? "ELSE" : "CASE",
              null));
    }
  }

  private String table(Use use) {
    return requireNonNull(catalog.relation(use.relation())).qualifiedName();
  }

  private @Nullable String column(Use use) {
    return use.column() == Use.ROWS
        ? null
        : requireNonNull(catalog.relation(use.relation())).column(use.column()).name();
  }
}
