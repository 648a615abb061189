package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Composites;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.sql.function.Members;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A long IN list of constants, by binary search. */
final class Membership extends Vector {
  /** Below this, comparing with each constant in turn is as fast. */
  private static final int LEAST_ITEMS = 8;

  private final Vector operand;
  private final Ordering ordering;
  private final Column items;
  private final boolean listsNull;

  /** {@code operand IN (items)}. */
  record InList(Expr operand, List<Value> items) {
    /**
     * Recognizes an OR of many equalities between one expression and constants, or = ANY of a
     * constant.
     */
    static @Nullable InList of(Expr expr) {
      if (expr instanceof Expr.Call call && call.routine().name().equals(Members.ANY)) {
        return ofArray(call.operands());
      }
      if (!(expr instanceof Expr.Special or)
          || or.form() != Expr.Form.OR
          || or.operands().size() < LEAST_ITEMS) {
        return null;
      }
      List<Expr> first = or.operands().get(0).operands();
      List<Value> items = new ArrayList<>();
      for (Expr disjunct : or.operands()) {
        if (disjunct instanceof Expr.Call call
            && call.routine().name().equals("=")
            && call.operands().get(0).equals(first.get(0))
            && call.operands().get(1) instanceof Expr.Literal literal) {
          items.add(literal.value());
        } else {
          return null;
        }
      }
      return new InList(first.get(0), items);
    }

    private static @Nullable InList ofArray(List<Expr> operands) {
      if (operands.get(1) instanceof Expr.Literal literal
          && !literal.value().isNull()
          && literal.type().element().kind() == operands.get(0).type().kind()
          && ((Expr.Literal) operands.get(2)).value().toString().equals("=")) {
        Value array = literal.value();
        int count = Composites.count(array.word(), array.heap());
        return new InList(
            operands.get(0), IntStream.range(0, count).mapToObj(array::member).toList());
      }
      return null;
    }
  }

  Membership(Vector operand, InList list) {
    super(Type.BOOLEAN);
    Type type = list.operand.type();
    this.operand = operand;
    this.ordering = type.kind() == Kind.ENUM ? Words::compare : Ordering.of(type);
    this.items = new Column(type);
    this.listsNull = list.items.stream().anyMatch(Value::isNull);
    list.items.stream()
        .filter(item -> !item.isNull())
        .sorted((a, b) -> ordering.compare(a.word(), a.heap(), b.word(), b.heap()))
        .forEachOrdered(item -> item.appendTo(items));
  }

  @Override
  Column evaluate(Frame frame, Rows rows) {
    Column values = operand.evaluate(frame, rows);
    int mask = operand.mask();
    long[] words = result.reset(frame.size());
    for (int i = 0; i < rows.count(); i++) {
      int row = rows.get(i);
      boolean isNull = values.isNull(row & mask);
      if (!isNull && contains(values.word(row & mask), values.heap())) {
        words[row] = 1;
      } else if (isNull || listsNull) {
        result.setNull(row);
      } else {
        words[row] = 0;
      }
    }
    return result;
  }

  private boolean contains(long word, Heap heap) {
    int low = 0;
    int high = items.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = ordering.compare(word, heap, items.word(middle), items.heap());
      if (order == 0) {
        return true;
      }
      low = order > 0 ? middle + 1 : low;
      high = order < 0 ? middle : high;
    }
    return false;
  }
}
