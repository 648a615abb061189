package io.serai.sql.planner.aggregate;

import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.scalar.Scalars;
import java.time.ZoneOffset;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * A JSON array or object is its parts' texts, joined.
 *
 * <pre>
 * json_agg(e) = '[' || string_agg(e, ', ') || ']'
 * json_object_agg(m) = '{ ' || string_agg(m, ', ') || ' }'
 * </pre>
 *
 * <p>Only a jsonb object is read again, to sort its keys and keep the last value of each.
 */
public final class JsonAggregateRule extends ReductionRule {
  public JsonAggregateRule() {
    super(Aggregation.JSON_AGG, Aggregation.JSON_OBJECT_AGG);
  }

  @Override
  RexNode reduce(Call call, Function<Call, RexNode> column) {
    RexNode parts =
        column.apply(
            new Call(
                Aggregation.STRING_AGG,
                call.arguments(),
                call.distinct(),
                call.order(),
                Type.TEXT));
    if (call.function() == Aggregation.JSON_AGG) {
      return Rexes.relabel(enclosed("[", parts, "]"), call.type());
    }
    RexNode object = Rexes.relabel(enclosed("{ ", parts, " }"), Type.JSON);
    return Scalars.cast(object, call.type());
  }

  private static RexNode enclosed(String open, RexNode parts, String close) {
    return Formulas.call("||", Formulas.call("||", text(open), parts), text(close));
  }

  private static RexNode text(String text) {
    return Rexes.literal(TextFormat.of(Type.TEXT, ZoneOffset.UTC).parse(text));
  }
}
