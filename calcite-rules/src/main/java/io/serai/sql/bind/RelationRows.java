package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Value;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.plan.Expr;
import io.serai.sql.syntax.Parser;
import io.serai.sql.system.SystemCatalog;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * The rows of a relation, with all of its columns in their order.
 *
 * @param uncomputable by id, why a generated column cannot be read. The node has NULL for it.
 */
record RelationRows(Relation relation, RelNode node, Map<Integer, SeraiException> uncomputable) {

  static RelationRows read(Context context, Relation relation, int position) {
    if (context.isOutline()) {
      return new RelationRows(relation, Outlines.scan(context, relation), Map.of());
    }
    boolean isSystem = SystemCatalog.owns(relation.id());
    if (isSystem) {
      context.refuseIfMaintained("the system catalog " + relation.name(), position);
    }
    if (relation instanceof View view && view.suspension() != null) {
      throw view.suspension().toException().at(position);
    }
    if (relation instanceof View view && context.unfolds(view)) {
      return new RelationRows(view, StoredViews.unfold(context, view, position).node(), Map.of());
    }
    if (relation instanceof MirroredTable table && table.unreadable() != null) {
      throw table.unreadable().toException().at(position);
    }
    if (!isSystem) {
      context.noteScan(relation);
    } else if (SystemCatalog.isEmpty(relation.id())) {
      RelNode none = new ConstantRows(context.cluster(), relation.layout().types(), List.of());
      return new RelationRows(relation, none, Map.of());
    }
    List<Attribute> stored = relation.columns().stream().filter(Attribute::isStored).toList();
    List<String> names = stored.stream().map(Attribute::name).toList();
    List<Integer> key = relation.layout().key();
    // What a source declares is not relied on, so that a change of it rebuilds no view.
    boolean isLocal = !(relation instanceof MirroredTable);
    Set<Integer> notNull =
        stored.stream()
            .filter(column -> (isLocal && column.notNull()) || key.contains(column.id()))
            .map(Attribute::id)
            .collect(Collectors.toSet());
    RelNode scan =
        new RelationScan(
            context.cluster(),
            new StoredTable(
                relation.id(), relation.qualifiedName(), relation.layout(), names, notNull));
    return stored.size() == relation.columns().size()
        ? new RelationRows(relation, scan, Map.of())
        : withGenerated(context, relation, new Rows(scan, names));
  }

  /** The columns by id, as those of a FROM item that starts at an offset. */
  Map<Integer, Field> fields(String table, int offset) {
    List<Integer> ids = relation.columns().stream().map(Attribute::id).toList();
    List<Integer> key = relation.key().stream().map(id -> offset + ids.indexOf(id)).toList();
    Map<Integer, Field> fields = new LinkedHashMap<>();
    for (Attribute column : relation.columns()) {
      Expr.Input input = new Expr.Input(offset + fields.size(), column.type());
      Strand strand = Strand.start(column.name(), 0, relation.lost().get(column.number()));
      fields.put(
          column.id(),
          new Field(table, column.name(), input, key, uncomputable.get(column.id()), strand));
    }
    return fields;
  }

  private static RelationRows withGenerated(Context reader, Relation relation, Rows stored) {
    Context context = reader.forStored(Lifetime.MAINTAINED, ZoneOffset.UTC);
    context.use(relation);
    Columns columns = new Columns.Listed(Field.of("", stored.names(), stored.types(), 0), true);
    ExpressionBinder binder =
        new ExpressionBinder(context, Scope.NONE.inner(List.of(), columns), Clause.GENERATED);
    Map<Integer, SeraiException> uncomputable = new HashMap<>();
    List<RexNode> outputs = new ArrayList<>();
    for (Attribute column : relation.columns()) {
      String sql = column.generatedBy();
      if (sql == null) {
        outputs.add(Rexes.column(stored.node(), stored.names().indexOf(column.name())));
        continue;
      }
      try {
        Operand value = binder.bind(Parser.expression(sql));
        outputs.add(Exprs.toRex(context.coercions().assigned(value, column.name(), column.type())));
      } catch (SeraiException e) {
        uncomputable.put(column.id(), cannotCompute(relation, column, e));
        outputs.add(Rexes.literal(Value.nullOf(column.type())));
      }
    }
    List<String> names = relation.columns().stream().map(Attribute::name).toList();
    return new RelationRows(relation, Rels.project(stored.node(), outputs, names), uncomputable);
  }

  private static SeraiException cannotCompute(
      Relation relation, Attribute column, SeraiException cause) {
    return SqlState.FEATURE_NOT_SUPPORTED
        .error(
            "generated column \"%s\" of table \"%s\" cannot be computed: %s"
                .formatted(column.name(), relation.qualifiedName(), cause.getMessage()))
        .detail("The source does not send its values, which are " + column.generatedBy() + ".")
        .hint("Select the table's other columns by name.");
  }
}
