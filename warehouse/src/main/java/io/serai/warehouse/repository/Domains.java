package io.serai.warehouse.repository;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Constraint;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.catalog.repository.Topic;
import io.serai.catalog.repository.Topic.Line;
import io.serai.core.remote.Keep;
import io.serai.core.source.Remarks;
import io.serai.core.type.Kind;
import io.serai.sql.lineage.Definitions;
import io.serai.sql.lineage.Trace;
import io.serai.sql.system.ConstraintTables;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of one relation that hold codes, or may. Each has one domain at most. */
record Domains(Relation relation, List<Domain> all) {
  private static final String LOOKUP = "lookup";
  private static final String DATA = "data";
  private static final Set<Kind> TEXTS = Set.of(Kind.CHAR, Kind.VARCHAR, Kind.TEXT);

  /**
   * The domain of a column.
   *
   * @param declared its codes, unless they must be sought with the probe
   */
  record Domain(
      Attribute column,
      String origin,
      List<Code> declared,
      @Nullable Probe probe,
      @Nullable String lookup) {
    static Domain declared(Attribute column, String origin, Collection<String> values) {
      List<Code> codes = values.stream().distinct().map(it -> new Code(it, null)).toList();
      return new Domain(column, origin, codes, null, null);
    }
  }

  static Domains of(
      Relation relation,
      List<References.Link> links,
      Trace trace,
      Catalog catalog,
      Definitions definitions) {
    List<Domain> all = new ArrayList<>();
    if (relation instanceof ArchivedTable) {
      return new Domains(relation, all);
    }
    Map<Attribute, List<String>> checked = checked(relation, catalog, definitions);
    for (int i = 0; i < relation.columns().size(); i++) {
      Attribute column = relation.columns().get(i);
      Set<String> computed = trace.columns().get(i).codes();
      if (checked.containsKey(column)) {
        all.add(Domain.declared(column, "check", checked.get(column)));
      } else if (column.type().kind() == Kind.ENUM) {
        all.add(Domain.declared(column, "enum", column.type().labels()));
      } else if (column.type().kind() == Kind.BOOLEAN) {
        all.add(Domain.declared(column, "boolean", List.of("false", "true")));
      } else if (computed != null && !computed.isEmpty() && computed.size() <= Survey.MAX_LOOKUP) {
        all.add(Domain.declared(column, "expression", computed));
      } else if (!(relation instanceof View) && catalog.keepOf(relation.id()) == Keep.COPY) {
        Domain sought = sought(relation, column, links);
        if (sought != null) {
          all.add(sought);
        }
      }
    }
    return new Domains(relation, all);
  }

  /** Whether a row holds a value that was read from a table, and not from a definition. */
  static boolean holdsData(Line line) {
    return line.topic() == Topic.DOMAIN_VALUE && Set.of(LOOKUP, DATA).contains(line.text("origin"));
  }

  List<Probe> probes() {
    return all.stream().map(Domain::probe).filter(Objects::nonNull).toList();
  }

  List<Line> lines(Map<Probe, List<Code>> found) {
    List<Line> lines = new ArrayList<>();
    String table = relation.qualifiedName();
    String source = RelationLines.sourceOf(relation);
    for (Domain domain : all) {
      String column = domain.column().name();
      List<Code> codes = domain.probe() == null ? domain.declared() : found.get(domain.probe());
      if (codes != null) {
        lines.add(
            Topic.DOMAIN.line(
                table,
                column,
                source,
                domain.origin(),
                domain.column().type().toString(),
                domain.lookup()));
        int position = 0;
        for (Code code : codes) {
          lines.add(
              Topic.DOMAIN_VALUE.line(
                  table,
                  column,
                  code.value(),
                  code.meaning(),
                  ++position,
                  source,
                  domain.origin()));
        }
      }
    }
    return lines;
  }

  /** What all of a table's checks allow. */
  private static Map<Attribute, List<String>> checked(
      Relation table, Catalog catalog, Definitions definitions) {
    List<Map<Attribute, List<String>>> lists = new ArrayList<>();
    for (Constraint constraint : ConstraintTables.of(table, catalog)) {
      if (constraint instanceof Constraint.Check check && check.valid()) {
        lists.add(definitions.allowedBy(table, check.condition().sql(), check.condition().zone()));
      }
    }
    if (table instanceof MirroredTable mirror) {
      for (Remarks.Rule rule : mirror.remarks().rules()) {
        if (rule.check() != null) {
          lists.add(definitions.allowedBy(table, rule.check(), ZoneOffset.UTC));
        }
      }
    }
    Map<Attribute, List<String>> allowed = new HashMap<>();
    for (Map<Attribute, List<String>> list : lists) {
      list.forEach(
          (column, values) ->
              allowed.merge(column, values, (a, b) -> a.stream().filter(b::contains).toList()));
    }
    return allowed;
  }

  private static @Nullable Domain sought(
      Relation table, Attribute column, List<References.Link> links) {
    for (References.Link link : links) {
      if (link.columns().equals(List.of(column)) && link.parent().id() != table.id()) {
        Attribute key = link.referenced().get(0);
        int label =
            link.parent().starred().stream()
                .filter(it -> !it.equals(key) && it.isStored() && TEXTS.contains(it.type().kind()))
                .mapToInt(Attribute::id)
                .findFirst()
                .orElse(0);
        Probe probe = new Probe(link.parent().id(), key.id(), true, label);
        return key.isStored()
            ? new Domain(column, LOOKUP, List.of(), probe, link.parent().qualifiedName())
            : null;
      }
    }
    Kind kind = column.type().kind();
    boolean mayHoldCodes =
        (TEXTS.contains(kind) || kind == Kind.SMALLINT)
            && column.isStored()
            && table.isStarred(column)
            && !table.key().equals(List.of(column.id()));
    return mayHoldCodes
        ? new Domain(column, DATA, List.of(), new Probe(table.id(), column.id(), false, 0), null)
        : null;
  }
}
