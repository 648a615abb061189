package io.serai.sql.lineage;

import com.google.common.collect.ImmutableSet;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Generation;
import io.serai.catalog.LocalTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.bind.Outlines;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.system.SystemCatalog;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Traces the SQL in a catalog: views, generated columns and checks. */
public final class Definitions {
  private final Catalog catalog;
  private final LongFunction<@Nullable Trace> inputs;

  /** Takes what {@link #trace} has given for each relation that a traced view reads. */
  public Definitions(Catalog catalog, LongFunction<@Nullable Trace> inputs) {
    this.catalog = catalog;
    this.inputs = inputs;
  }

  /**
   * For each of a relation's columns, those that it is made from directly, and the columns of
   * tables that lie behind those. Leaving out the views between keeps a chain of them linear.
   */
  public Trace trace(Relation relation) {
    if (relation instanceof View view) {
      try {
        return Tracer.trace(Outlines.of(catalog, view), this::scan);
      } catch (SeraiException unbound) {
        return untraced(view);
      }
    }
    return Trace.EMPTY.withColumns(
        relation.columns().stream().map(it -> generated(relation, it)).toList());
  }

  /** That of something which takes all of a relation as it is. */
  public Trace copyOf(Relation relation) {
    return scan(Outlines.table(relation));
  }

  /** For a definition that cannot be bound: it depends on the rows of what it still uses. */
  public Trace untraced(Relation relation) {
    List<Long> used = relation instanceof View view ? view.uses() : List.of();
    return Trace.EMPTY
        .withColumns(
            relation.columns().stream().map(it -> Flow.computed(Set.of(), it::name)).toList())
        .restricted(
            used.stream()
                .filter(id -> catalog.relation(id) != null)
                .map(id -> new Use(id, Use.ROWS, Role.VALUE, true))
                .toList());
  }

  /** The values to which a check confines columns. None if it is not in Serai's dialect. */
  public Map<Attribute, List<String>> allowedBy(Relation table, String check, ZoneId zone) {
    Map<Attribute, List<String>> allowed = new LinkedHashMap<>();
    try {
      Project test = Outlines.expression(catalog, table, check, zone);
      for (RexNode part : Conditions.conjuncts(test.getProjects().get(0))) {
        Codes.Membership list = Codes.membership(part);
        if (list != null && !list.values().isEmpty()) {
          allowed.put(table.columns().get(list.column().getIndex()), list.values());
        }
      }
      return allowed;
    } catch (SeraiException foreign) {
      return Map.of();
    }
  }

  /** The SQL that computes a table's column; null if it is not generated. */
  public static @Nullable String formulaOf(Relation table, Attribute column) {
    return table instanceof LocalTable local
            && local.generation(column) instanceof Generation.Computed computed
        ? computed.expression().sql()
        : column.generatedBy();
  }

  private Flow generated(Relation table, Attribute column) {
    String sql = formulaOf(table, column);
    if (sql == null) {
      return Flow.computed(Set.of(), column::name);
    }
    try {
      Project value = Outlines.expression(catalog, table, sql, ZoneOffset.UTC);
      Flow flow = Tracer.trace(value, Tracer::scan).columns().get(0);
      return new Flow(flow.uses(), () -> sql, null, flow.codes(), flow.recodings());
    } catch (SeraiException foreign) {
      return Flow.computed(Set.of(), () -> sql);
    }
  }

  private Trace scan(StoredTable table) {
    Trace own = Tracer.scan(table);
    if (SystemCatalog.owns(table.id())) {
      return Trace.EMPTY.withColumns(
          own.columns().stream().map(it -> Flow.computed(Set.of(), it::text)).toList());
    }
    Trace behind = inputs.apply(table.id());
    if (behind == null) {
      return own;
    }
    List<Flow> columns = new ArrayList<>();
    for (Flow column : own.columns()) {
      Flow made = behind.columns().get(columns.size());
      columns.add(column.with(ofTables(made.uses())).coded(made.codes(), List.of()));
    }
    return own.withColumns(columns).restricted(ofTables(behind.rows()));
  }

  private Set<Use> ofTables(Collection<Use> uses) {
    return uses.stream()
        .filter(it -> !(catalog.relation(it.relation()) instanceof View))
        .map(Use::indirect)
        .collect(ImmutableSet.toImmutableSet());
  }
}
