package io.serai.warehouse.repository;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import io.serai.catalog.Annotations;
import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Constraint;
import io.serai.catalog.Index;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Referent;
import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.catalog.repository.Topic;
import io.serai.catalog.repository.Topic.Line;
import io.serai.core.remote.Keep;
import io.serai.core.source.Remarks;
import io.serai.sql.lineage.Definitions;
import io.serai.sql.lineage.Flow;
import io.serai.sql.lineage.Trace;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.system.ConstraintTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The logical, the physical and the source's model of one relation. */
final class RelationLines {
  private static final String HERE = "warehouse";
  private static final String THERE = "source";

  private final Catalog catalog;
  private final Annotations said;
  private final Relation relation;
  private final String name;
  private final List<Line> lines = new ArrayList<>();

  /** The numbers of the columns of each key. */
  private final List<List<Integer>> keys = new ArrayList<>();

  RelationLines(Catalog catalog, Relation relation) {
    this.catalog = catalog;
    this.said = catalog.annotations();
    this.relation = relation;
    this.name = relation.qualifiedName();
  }

  /** The name of the source that a relation mirrors; null for any other relation. */
  static @Nullable String sourceOf(Relation relation) {
    return relation instanceof MirroredTable ? relation.schema() : null;
  }

  List<Line> all(List<References.Link> links, Trace trace) {
    physical();
    if (!(relation instanceof ArchivedTable)) {
      logical();
      rules(trace);
      links.forEach(this::relationship);
    }
    if (relation instanceof MirroredTable mirror) {
      atSource(mirror);
    }
    if (relation instanceof View view && view.isStartable()) {
      startable(view);
    }
    return lines;
  }

  private void startable(View view) {
    StarLayout layout = StarLayout.of(view);
    Relation fact = StarLayout.factOf(view, catalog);
    add(
        Topic.STARTABLE,
        name,
        fact == null ? null : fact.qualifiedName(),
        Strings.emptyToNull(names(layout.partition())),
        Strings.emptyToNull(names(layout.buckets())),
        view.id());
  }

  private void logical() {
    String definition = relation instanceof View view ? view.sql() : null;
    add(
        Topic.ENTITY,
        name,
        relation.schema(),
        relation.kind(),
        sourceOf(relation),
        said.comment(relation),
        definition,
        relation.id());
    int position = 0;
    for (Attribute column : relation.columns()) {
      add(
          Topic.ATTRIBUTE,
          name,
          column.name(),
          ++position,
          column.type().toString(),
          isNullable(column),
          relation.key().contains(column.id()),
          said.comment(relation, column),
          relation.id(),
          column.number());
    }
  }

  private void physical() {
    boolean stored =
        relation instanceof View view
            ? view.materialized()
            : catalog.keepOf(relation.id()) == Keep.COPY;
    String key =
        relation.key().isEmpty()
            ? null
            : names(relation.key().stream().map(relation::column).toList());
    String kind = relation instanceof ArchivedTable ? "archive" : relation.kind();
    add(
        Topic.PHYSICAL_TABLE,
        name,
        kind,
        stored,
        key,
        state(),
        said.comment(relation),
        relation.id());
    int position = 0;
    for (Attribute column : relation.columns()) {
      add(
          Topic.PHYSICAL_COLUMN,
          name,
          column.name(),
          ++position,
          column.type().toString(),
          isNullable(column),
          stored && column.isStored(),
          column.defaultSql(),
          Definitions.formulaOf(relation, column));
    }
    for (Index index : catalog.indexesOf(relation)) {
      add(
          Topic.PHYSICAL_INDEX,
          relation.schema() + "." + index.name(),
          name,
          io.serai.sql.system.Definitions.columnsOf(index, relation),
          index.isUnique(),
          said.comments().get(Referent.of(index)));
    }
  }

  private String state() {
    if (relation instanceof MirroredTable mirror && mirror.unreadable() != null) {
      return "unreadable";
    }
    return relation instanceof View view && view.suspension() != null ? "suspended" : "valid";
  }

  private void rules(Trace trace) {
    String enforcer =
        relation instanceof MirroredTable && relation.declaration() == null ? THERE : HERE;
    for (Constraint constraint : ConstraintTables.of(relation, catalog)) {
      String kind = constraint instanceof Constraint.Check ? "check" : "foreign key";
      if (constraint instanceof Constraint.Key key) {
        kind = key.primary() ? "primary key" : "unique";
        keys.add(key.columns());
      }
      add(
          Topic.BUSINESS_RULE,
          name,
          only(constraint.columns()),
          constraint.name(),
          kind,
          ConstraintTables.definition(
              constraint, relation, catalog, it -> Quoting.name(it.schema(), it.name())),
          enforcer,
          said.comments().get(Referent.of(relation, constraint)));
    }
    if (relation instanceof MirroredTable mirror) {
      mirror.remarks().rules().forEach(this::rule);
    }
    for (Attribute column : relation.columns()) {
      if (!isNullable(column)) {
        add(
            Topic.BUSINESS_RULE,
            name,
            column.name(),
            null,
            "not null",
            Quoting.name(column.name()) + " IS NOT NULL",
            enforcer,
            null);
      }
      String formula = Definitions.formulaOf(relation, column);
      if (formula != null) {
        add(Topic.BUSINESS_RULE, name, column.name(), null, "generated", formula, enforcer, null);
      }
    }
    for (Flow filter : trace.filters()) {
      add(Topic.BUSINESS_RULE, name, null, null, "filter", filter.text(), HERE, null);
    }
  }

  private void rule(Remarks.Rule rule) {
    String kind = "check";
    String text = "CHECK (" + rule.check() + ")";
    if (rule.check() == null) {
      kind = "unique";
      text = "UNIQUE (" + names(References.columns(relation, rule.columns())) + ")";
      keys.add(rule.columns());
    }
    add(Topic.BUSINESS_RULE, name, only(rule.columns()), rule.name(), kind, text, THERE, null);
  }

  private void relationship(References.Link link) {
    Set<Integer> numbers =
        link.columns().stream().map(Attribute::number).collect(Collectors.toSet());
    add(
        Topic.RELATIONSHIP,
        link.name(),
        name,
        names(link.columns()),
        link.parent().qualifiedName(),
        names(link.referenced()),
        keys.stream().anyMatch(numbers::containsAll) ? "one to one" : "many to one",
        link.columns().stream().anyMatch(this::isNullable));
  }

  private void atSource(MirroredTable mirror) {
    Remarks remarks = mirror.remarks();
    add(
        Topic.SOURCE_TABLE,
        mirror.schema(),
        name,
        mirror.localId(),
        mirror.unreadable() == null,
        remarks.comment());
    int position = 0;
    for (Attribute column : mirror.starred()) {
      add(
          Topic.SOURCE_COLUMN,
          mirror.schema(),
          name,
          column.name(),
          ++position,
          column.type().toString(),
          isNullable(column),
          remarks.columns().get(column.number()));
      if (column.isStored()) {
        boolean isCopied = catalog.keepOf(mirror.id()) == Keep.COPY;
        add(
            Topic.COLUMN_MAP,
            name,
            column.name(),
            name,
            column.name(),
            "source",
            (isCopied ? "copied from source " : "read from source ") + mirror.schema());
      }
    }
  }

  private boolean isNullable(Attribute column) {
    return !column.notNull() && !relation.key().contains(column.id());
  }

  /** The name of a rule's column, if it has just one. */
  private @Nullable String only(List<Integer> numbers) {
    List<Attribute> columns = References.columns(relation, numbers);
    return columns.size() == 1 ? columns.get(0).name() : null;
  }

  private static String names(List<Attribute> columns) {
    return columns.stream().map(it -> Quoting.name(it.name())).collect(joining(", "));
  }

  private void add(Topic topic, @Nullable Object... cells) {
    lines.add(topic.line(cells));
  }
}
