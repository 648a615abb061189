package io.serai.sql.bind;

import io.serai.catalog.Relation;
import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.Rels;
import io.serai.sql.syntax.FromItem;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.system.SystemCatalog;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Binds one FROM clause. Its columns are numbered from left to right across all of its items. */
final class FromBinder {
  private final Context context;
  private final Scope outer;

  /** What a LATERAL item sees: also the items to its left. */
  private final Scope lateral;

  private final Set<String> tableNames;
  private final boolean marksPresence;

  FromBinder(Context context, Scope outer) {
    this(context, outer, false);
  }

  /** With {@code marksPresence}, each range gets its {@link Range#presence}. */
  FromBinder(Context context, Scope outer, boolean marksPresence) {
    this(context, outer, outer, new HashSet<>(), marksPresence);
  }

  private FromBinder(
      Context context, Scope outer, Scope lateral, Set<String> tableNames, boolean marksPresence) {
    this.context = context;
    this.outer = outer;
    this.lateral = lateral;
    this.tableNames = tableNames;
    this.marksPresence = marksPresence;
  }

  From bind(List<FromItem> items) {
    if (items.isEmpty()) {
      return new From(ConstantRows.unit(context.cluster()), List.of(), Scope.NO_COLUMNS);
    }
    return after(item(items.get(0), 0), items.subList(1, items.size()));
  }

  /** The product of a first item, which is already bound, and some others. */
  From after(From first, List<FromItem> others) {
    From from = first;
    for (FromItem item : others) {
      From left = from;
      from = beside(left, item, FromItem.JoinType.INNER, 0, right -> Joins.cross(left, right));
      context.nesting().wrap(from.ranges().get(left.ranges().size()).name().position());
    }
    return from;
  }

  /** A table or a view of the catalog. */
  From relation(Relation relation, FromItem.Table table, int offset) {
    FromItem.Alias alias = table.alias();
    Name name = alias == null ? new Name(relation.name(), table.name().position()) : alias.name();
    Spelling spelling = context.spelling();
    boolean isFree =
        tableNames.add(name.text()) && !outer.hasNamesake(name.text(), relation.schema());
    String storedName = isFree || alias != null ? name.text() : spelling.newAlias();
    Relation later = spelling.later(relation);
    boolean needsAlias = alias == null && !storedName.equals(later.name());
    spelling.replace(
        table.name().span(),
        () ->
            Quoting.name(later.schema(), later.name())
                + (needsAlias ? " AS " + Quoting.name(storedName) : ""));

    RelationRows rows = RelationRows.read(context, relation, table.name().position());
    Map<Integer, Field> byId = rows.fields(storedName, offset);
    boolean keepsStar = later.columns().equals(relation.columns());
    Columns columns =
        SystemCatalog.owns(relation.id())
            ? new Columns.Listed(List.copyOf(byId.values()), true)
            : new Columns.OfRelation(context.catalog(), relation, byId, keepsStar);
    if (alias != null && !alias.columns().isEmpty()) {
      columns = new Columns.Listed(renamed(columns.all(), alias), keepsStar);
    }
    return From.of(
        rows.node(),
        new Range(name, alias == null ? relation.schema() : null, storedName, columns));
  }

  private From item(FromItem item, int offset) {

    if (item instanceof FromItem.Table table) {
      return marked(table(table, offset), offset);
    }
    if (item instanceof FromItem.Derived derived) {
      Scope scope = derived.lateral() ? lateral : outer;
      Rows rows = QueryBinder.typed(context, derived.query(), scope);
      return marked(listed(rows, derived.alias(), offset), offset);
    }
    if (item instanceof FromItem.Join join) {
      return join(join, offset);
    }
    if (item instanceof FromItem.Aliased aliased) {
      return marked(aliasedJoin(aliased, offset), offset);
    }
    return marked(
        new FunctionRows(context, lateral, (FromItem.Function) item).bind(offset), offset);
  }

  private From marked(From item, int offset) {
    return marksPresence ? item.withPresence(offset) : item;
  }

  private From table(FromItem.Table table, int offset) {
    QualifiedName name = table.name();
    context.budget().spendOnFromItem(name.position());
    Scope.CommonTable common =
        name.schema() == null ? outer.table(name.name(), name.position()) : null;
    if (common == null) {
      Relation system = context.searchPath().findSystem(name);
      return relation(system != null ? system : context.use(name), table, offset);
    }
    context.budget().reuse(common.cost(), name.position());
    context.nesting().reach(common.height(), name.position());
    FromItem.Alias own = new FromItem.Alias(new Name(name.name(), name.position()), List.of());
    return listed(common.rows(), Objects.requireNonNullElse(table.alias(), own), offset);
  }

  private From listed(Rows rows, FromItem.Alias alias, int offset) {
    List<String> names = Rows.aliased(rows.names(), alias.name(), alias.columns());
    List<Field> fields = Field.of(alias.name().text(), names, rows.types(), offset);
    return From.of(rows.node(), Range.aliased(alias.name(), new Columns.Listed(fields, true)));
  }

  private From join(FromItem.Join join, int offset) {
    context.nesting().enter(join.position());
    From left = item(join.left(), offset);
    From joined =
        beside(
            left,
            join.right(),
            join.type(),
            offset,
            right -> new Joins(context, outer, left, right, offset).bind(join));
    context.nesting().leave();
    return joined;
  }

  /** Binds the right side of a join, whose left side starts at the offset, and joins the two. */
  private From beside(
      From left, FromItem item, FromItem.JoinType type, int offset, UnaryOperator<From> join) {
    if (!Lateral.isIn(item)) {
      return join.apply(item(item, offset + left.width()));
    }
    Scope visible = left.scope(lateral);
    Lateral side = new Lateral(context, visible);
    FromBinder inner =
        new FromBinder(
            context, side.across(outer), side.across(visible), tableNames, marksPresence);
    return side.join(inner.item(item, offset + left.width()), type, offset, join);
  }

  private From aliasedJoin(FromItem.Aliased aliased, int offset) {
    From join = join(aliased.join(), offset);
    List<Field> fields = join.columns().all();
    int start = aliased.parentheses().start();
    if (!join.columns().keepsStar()) {
      context.spelling().insert(start + 1, () -> "SELECT " + Field.sql(fields, start) + " FROM ");
    }
    ExpressionBinder binder = new ExpressionBinder(context, outer, Clause.JOIN);
    List<RexNode> outputs =
        fields.stream()
            .map(field -> binder.coercions().typed(binder.read(field, start)))
            .map(value -> binder.placeholders().lower(value, offset))
            .toList();
    List<String> names = fields.stream().map(Field::name).toList();
    return listed(new Rows(Rels.project(join.node(), outputs), names), aliased.alias(), offset);
  }

  private static List<Field> renamed(List<Field> fields, FromItem.Alias alias) {
    List<String> names =
        Rows.aliased(fields.stream().map(Field::name).toList(), alias.name(), alias.columns());
    return IntStream.range(0, names.size())
        .mapToObj(i -> fields.get(i).renamed(names.get(i)))
        .toList();
  }
}
