package io.serai.sql.bind;

import com.google.common.primitives.Longs;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.sql.syntax.Expression;
import io.serai.sql.syntax.Expression.Connective;
import io.serai.sql.syntax.Expression.Literal;
import io.serai.sql.syntax.Expression.LiteralKind;
import io.serai.sql.syntax.FromItem;
import io.serai.sql.syntax.Query;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query for columns of one relation, whose only conditions are that columns equal integers or
 * strings. It means the same with parameters in place of those constants.
 */
public final class Lookup {
  private final Query query;
  private final Query.Select select;
  private final List<Object> shape = new ArrayList<>();
  private final List<Expression.Column> compared = new ArrayList<>();
  private final List<Literal> constants = new ArrayList<>();
  private final List<@Nullable Type> declared = new ArrayList<>();

  private Lookup(Query query, Query.Select select) {
    this.query = query;
    this.select = select;
  }

  /** Null for a query of any other form. */
  public static @Nullable Lookup of(Query query) {
    if (query.body() instanceof Query.Select select
        && query.with().tables().isEmpty()
        && !select.distinct()
        && select.distinctOn().isEmpty()
        && select.groupBy().isEmpty()
        && select.having() == null
        && select.windows().isEmpty()) {
      Lookup lookup = new Lookup(query, select);
      if (lookup.addRelation()
          && lookup.addCondition(select.where())
          && select.items().stream().allMatch(lookup::addItem)
          && query.orderBy().stream().allMatch(lookup::addOrder)
          && lookup.addLimit(query.limit())) {
        return lookup;
      }
    }
    return null;
  }

  /** Equal for lookups that differ only in the values of their constants. */
  public Object shape() {
    return List.of(shape, declared);
  }

  /** Those that become parameters, in their order. */
  public List<Literal> constants() {
    return constants;
  }

  public boolean compares(String column) {
    return compared.stream().anyMatch(it -> it.name().name().equals(column));
  }

  /** The query with a parameter for each constant. */
  public Query withParameters() {
    List<Expression> tests = new ArrayList<>();
    for (Expression.Column column : compared) {
      Expression parameter = new Expression.Parameter(tests.size() + 1, column.position());
      tests.add(new Expression.Operator("=", List.of(column, parameter), column.position()));
    }
    Expression first = tests.get(0);
    Expression where =
        tests.size() == 1 ? first : new Expression.Logic(Connective.AND, tests, first.position());
    Query.Select body =
        new Query.Select(
            false, List.of(), select.items(), select.from(), where, List.of(), null, List.of());
    return new Query(query.with(), body, query.orderBy(), query.limit());
  }

  /** The parameters' types, with null for a string, which takes the type of its column. */
  public List<@Nullable Type> declaredTypes() {
    return declared;
  }

  /**
   * The constants of a lookup of this shape, in the types that their parameters were given. Null if
   * an integer is of another type, or a string is of one whose reading may depend on the session or
   * the catalog.
   *
   * @throws SeraiException if a string is no value of its type
   */
  public static @Nullable List<Value> values(List<Literal> constants, List<Type> types) {
    List<Value> values = new ArrayList<>();
    for (Literal constant : constants) {
      Type type = types.get(values.size());
      if (constant.kind() == LiteralKind.INTEGER) {
        Value number = isBigint(constant) ? Literals.number(constant) : null;
        if (number == null || number.type().kind() != type.kind()) {
          return null;
        }
        values.add(number);
      } else if (type.kind().isText() || type.kind() == Kind.UUID) {
        values.add(TextFormat.of(type, ZoneOffset.UTC).parse(constant.text()));
      } else {
        return null;
      }
    }
    return values;
  }

  private boolean addRelation() {
    if (select.from().size() == 1 && select.from().get(0) instanceof FromItem.Table table) {
      FromItem.Alias alias = table.alias();
      add("from", table.name().parts(), alias == null ? null : alias.name().text());
      return alias == null || alias.columns().isEmpty();
    }
    return false;
  }

  private boolean addCondition(@Nullable Expression condition) {
    if (condition instanceof Expression.Logic logic) {
      return logic.connective() == Connective.AND
          && logic.operands().stream().allMatch(this::addCondition);
    }
    if (condition instanceof Expression.Operator test
        && test.symbol().equals("=")
        && test.operands().size() == 2
        && test.operands().get(0) instanceof Expression.Column column
        && test.operands().get(1) instanceof Literal constant
        && (constant.kind() == LiteralKind.STRING || isBigint(constant))) {
      add("where", column.name().parts());
      compared.add(column);
      constants.add(constant);
      declared.add(constant.kind() == LiteralKind.STRING ? null : Literals.number(constant).type());
      return true;
    }
    return false;
  }

  private boolean addItem(Query.SelectItem item) {
    String alias = item.alias() == null ? null : item.alias().text();
    if (item.value() instanceof Expression.Star star) {
      return add("all", star.qualifier(), alias);
    }
    return item.value() instanceof Expression.Column column
        && add("select", column.name().parts(), alias);
  }

  private boolean addOrder(Query.SortItem item) {
    return item.value() instanceof Expression.Column column
        && add("order", column.name().parts(), item.descending(), item.nullsFirst());
  }

  private boolean addLimit(Query.Limit limit) {
    return limit.equals(Query.Limit.NONE)
        || (limit.offset() == null
            && limit.count() instanceof Literal count
            && isBigint(count)
            && add("limit", count.text(), limit.withTies()));
  }

  private boolean add(@Nullable Object... part) {
    return shape.add(Arrays.asList(part));
  }

  private static boolean isBigint(Literal constant) {
    return constant.kind() == LiteralKind.INTEGER && Longs.tryParse(constant.text()) != null;
  }
}
