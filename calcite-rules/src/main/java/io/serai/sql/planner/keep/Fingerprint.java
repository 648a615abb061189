package io.serai.sql.planner.keep;

import com.google.common.collect.Lists;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes plans and expressions as text that is the same in any JVM, and holds no name of a table or
 * a column. A type counts only by how its values are held, so a wider {@code varchar} or a further
 * label of an enum changes nothing.
 */
final class Fingerprint {
  private final IdentityHashMap<PlanNode, String> nodes = new IdentityHashMap<>();

  private Fingerprint() {}

  /** The id of the kept table that these parts define. */
  static long id(Object... parts) {
    return KeptTable.idOf(hash(new Fingerprint().text(List.of(parts))).asLong());
  }

  /** The same for {@code a < b} and {@code b > a}, and for any order of what cannot fail in AND. */
  static String of(Expr expression) {
    List<String> operands = expression.operands().stream().map(Fingerprint::of).toList();
    if (expression instanceof Expr.Call call) {
      return call(call, operands);
    }
    String type = held(expression.type());
    if (expression instanceof Expr.Special special) {
      Expr.Form form = special.form();
      if (form == Expr.Form.RELABEL
          && special.type().isHeldLike(special.operands().get(0).type())) {
        return operands.get(0);
      }
      boolean commutes = (form == Expr.Form.AND || form == Expr.Form.OR) && !special.canFail();
      return form + ":" + type + (commutes ? operands.stream().sorted().toList() : operands);
    }
    return expression instanceof Expr.Input column
        ? "#" + column.position() + ":" + type
        : value(((Expr.Constant) expression).value());
  }

  private static String call(Expr.Call call, List<String> operands) {
    Routine routine = call.routine();
    Comparison comparison = Comparison.of(routine.name());
    if (comparison != null && operands.size() == 2) {
      return operands.get(0).compareTo(operands.get(1)) <= 0
          ? comparison.symbol() + zone(routine) + operands
          : comparison.mirrored().symbol() + zone(routine) + Lists.reverse(operands);
    }
    // What a cast gives depends on all of its type, and on whether it is explicit.
    return "%s/%s%s:%s%s"
        .formatted(
            routine.name(),
            routine.method().getName(),
            zone(routine),
            call.type().fingerprint(),
            operands);
  }

  private static String zone(Routine routine) {
    return "@" + routine.zone().normalized().getId();
  }

  private static String value(Value value) {
    String text = value.isNull() ? "NULL" : "'" + value.toString().replace("'", "''") + "'";
    return text + ":" + held(value.type());
  }

  private static String held(Type type) {
    return switch (type.kind()) {
      case VARCHAR -> held(Type.TEXT);
      case ARRAY -> held(type.element()) + "[]";
      case RECORD -> type.fingerprint();
      default -> type.kind().name();
    };
  }

  private String text(@Nullable Object part) {
    if (part instanceof PlanNode node) {
      return node(node);
    }
    if (part instanceof Expr expression) {
      return of(expression);
    }
    if (part instanceof Type type) {
      return held(type);
    }
    if (part instanceof Value value) {
      return value(value);
    }
    if (part instanceof List<?> list) {
      return list.stream().map(this::text).toList().toString();
    }
    if (part instanceof Selection read) {
      // Its other hints are for queries, and a new one must not change what is stored.
      return text(Selection.class)
          + text(Arrays.asList(read.columnIds(), read.bounds(), read.seek()));
    }
    if (part instanceof Class<?> kind) {
      return kind.getSimpleName();
    }
    return part instanceof Record record
        ? text(record.getClass()) + text(components(record))
        : String.valueOf(part);
  }

  /** A hash, since a node with several parents would be written once for each path to it. */
  private String node(PlanNode node) {
    String text = nodes.get(node);
    if (text == null) {
      text = hash(text(List.of(node.getClass(), node.parameters(), node.inputs()))).toString();
      nodes.put(node, text);
    }
    return text;
  }

  private static List<@Nullable Object> components(Record record) {
    List<@Nullable Object> values = new ArrayList<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        values.add(component.getAccessor().invoke(record));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("a plan's records are public", e);
      }
    }
    return values;
  }

  private static HashCode hash(String text) {
    return Hashing.sha256().hashString(text, StandardCharsets.UTF_8);
  }
}
