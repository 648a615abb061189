package io.serai.routes.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statement for a selection. It leaves out only rows that Serai's own comparisons would, and
 * compares a bare column wherever it can, so that the source's indexes serve.
 */
final class Query {
  /** Past this many characters of keys, the whole table is read instead. */
  private static final long LONGEST_KEYS = 64 << 20;

  private final Target target;
  private final Selection selection;

  /** The places in the seek's prefixes whose values the source can compare. */
  private final List<Integer> sought = new ArrayList<>();

  /** By which of those are NULL, the others' values as arrays. No row matches two entries. */
  private final Map<BitSet, List<StringBuilder>> keys = new LinkedHashMap<>();

  /**
   * A table as the source names it.
   *
   * @param members if it has parts, those to read: one that is attached later may show old rows
   * @param columns by number, at least those selected
   * @param storesUtf8 whether it takes any text, and its bytes sort as Serai's do
   */
  record Target(String name, Set<Long> members, Map<Integer, Field> columns, boolean storesUtf8) {}

  /** A column, which is {@code printed} if Serai has its values as text and the source does not. */
  record Field(String name, Type type, boolean printed) {
    /** What to compare. A cast to text is not what every type prints. */
    String operand() {
      String column = Session.identifier(name);
      return comparesAsText()
          ? "CASE num_nulls(%1$s) WHEN 0 THEN concat(%1$s) END".formatted(column)
          : column;
    }

    boolean comparesAsText() {
      return printed || type.kind() == Kind.ENUM;
    }
  }

  Query(Target target, Selection selection) {
    this.target = target;
    this.selection = selection;
    Seek seek = selection.seek();
    if (seek != null) {
      for (int place = 0; place < seek.prefixes().width(); place++) {
        if (isComparable(
            seek.index().get(place).columnId(), seek.prefixes().column(place).type())) {
          sought.add(place);
        }
      }
      if (!sought.isEmpty() && !gather(seek.prefixes())) {
        sought.clear();
        keys.clear();
      }
    }
  }

  Layout layout() {
    return Layout.bag(selection.columnIds().stream().map(id -> field(id).type()).toList());
  }

  boolean seeks() {
    return !sought.isEmpty();
  }

  /** Whether a satisfied sink may end it. Its rows come in no order. */
  boolean mayStopEarly() {
    Seek seek = selection.seek();
    return seek == null || (seek.walk() == null && sought.size() == seek.prefixes().width());
  }

  /** The text, in which each value is written as {@code parameter} says. */
  String sql(UnaryOperator<String> parameter) {
    if (keys.isEmpty()) {
      return select(List.of(), parameter);
    }
    List<String> branches = new ArrayList<>();
    keys.forEach(
        (nulls, arrays) -> branches.add(select(seek(nulls, arrays, parameter), parameter)));
    return String.join(" UNION ALL ", branches);
  }

  private String select(List<String> first, UnaryOperator<String> parameter) {
    List<String> conditions = new ArrayList<>(first);
    selection.bounds().forEach(bound -> conditions.addAll(bound(bound, parameter)));
    String pattern = selection.pattern();
    if (pattern != null && isSendable(pattern) && !selection.columnIds().isEmpty()) {
      conditions.add(
          selection.columnIds().stream()
              .map(id -> matches(field(id), pattern, parameter))
              .collect(joining(" OR ", "(", ")")));
    }
    if (!target.members().isEmpty()) {
      conditions.add(
          target.members().stream()
              .sorted()
              .map(String::valueOf)
              .collect(joining(",", "tableoid = ANY ('{", "}')")));
    }
    return selection.columnIds().stream()
            .map(id -> Session.identifier(field(id).name()))
            .collect(joining(", ", "SELECT ", " FROM "))
        + target.name()
        + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
  }

  /** JSON with a backslash in it is always sent, since an escape can stand for any letter. */
  private static String matches(Field field, String pattern, UnaryOperator<String> parameter) {
    boolean isJson = field.type().holds(Kind.JSON) || field.type().holds(Kind.JSONB);
    return "concat(%s) COLLATE \"C\" ~ %s::text"
        .formatted(
            Session.identifier(field.name()),
            parameter.apply(isJson ? pattern + "|\\\\" : pattern));
  }

  private List<String> seek(
      BitSet nulls, List<StringBuilder> values, UnaryOperator<String> parameter) {
    Seek seek = requireNonNull(selection.seek());
    List<String> conditions = new ArrayList<>();
    List<String> operands = new ArrayList<>();
    List<String> arrays = new ArrayList<>();
    for (int i = 0; i < sought.size(); i++) {
      String operand = field(seek.index().get(sought.get(i)).columnId()).operand();
      if (nulls.get(i)) {
        conditions.add(operand + " IS NULL");
      } else {
        operands.add(operand);
        arrays.add(
            parameter.apply("{" + values.get(i) + "}")
                + cast(seek.prefixes().column(sought.get(i)).type())
                + "[]");
      }
    }
    if (operands.size() == 1) {
      conditions.add(operands.get(0) + " = ANY (" + arrays.get(0) + ")");
    } else if (operands.size() > 1) {
      conditions.add(
          "(%s) IN (SELECT * FROM unnest(%s))"
              .formatted(String.join(", ", operands), String.join(", ", arrays)));
    }
    return conditions;
  }

  /** Its ends are always included, which at worst sends more. */
  private List<String> bound(Selection.Bound bound, UnaryOperator<String> parameter) {
    Value low = usable(bound.columnId(), bound.low());
    Value high = usable(bound.columnId(), bound.high());
    if (low == null && high == null) {
      return List.of();
    }
    Field field = field(bound.columnId());
    if (low != null && high != null && low.equals(high)) {
      return List.of(field.operand() + " = " + constant(low, parameter));
    }
    Kind kind = field.type().kind();
    if (kind == Kind.ENUM || kind == Kind.JSONB || (kind.isText() && !target.storesUtf8())) {
      return List.of();
    }
    String operand = field.operand() + (kind.isText() ? " COLLATE \"C\"" : "");
    List<String> conditions = new ArrayList<>();
    if (low != null) {
      conditions.add(operand + " >= " + constant(low, parameter));
    }
    if (high != null) {
      conditions.add(operand + " <= " + constant(high, parameter));
    }
    return conditions;
  }

  private @Nullable Value usable(int column, @Nullable Value end) {
    return end != null
            && !end.isNull()
            && isComparable(column, end.type())
            && isSendable(end.toString())
        ? end
        : null;
  }

  /** A condition on a column that is not selected would part rows that look the same. */
  private boolean isComparable(int column, Type with) {
    if (!selection.columnIds().contains(column)) {
      return false;
    }
    Type type = field(column).type();
    return type.hasOrder()
        && !type.isArray()
        && (type.isHeldLike(with) || (type.kind().isInteger() && with.kind().isInteger()));
  }

  private boolean isSendable(String text) {
    return text.indexOf(0) < 0 && (target.storesUtf8() || CharMatcher.ascii().matchesAllOf(text));
  }

  /** Tells whether all the keys can be sent. With none, the statement has its usual form. */
  private boolean gather(Batch prefixes) {
    Column[] columns = sought.stream().map(prefixes::column).toArray(Column[]::new);
    List<TextFormat> formats =
        Arrays.stream(columns).map(it -> TextFormat.of(it.type(), ZoneOffset.UTC)).toList();
    long length = 0;
    for (int row = 0; row < prefixes.size(); row++) {
      BitSet nulls = new BitSet();
      for (int i = 0; i < columns.length; i++) {
        nulls.set(i, columns[i].isNull(row));
      }
      List<StringBuilder> arrays = arrays(nulls);
      for (int i = nulls.nextClearBit(0); i < columns.length; i = nulls.nextClearBit(i + 1)) {
        String text = formats.get(i).toString(columns[i].word(row), columns[i].heap());
        length += text.length() + 3;
        if (!isSendable(text) || length > LONGEST_KEYS) {
          return false;
        }
        StringBuilder array = arrays.get(i);
        array.append(array.isEmpty() ? "\"" : ",\"");
        array.append(text.replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
      }
    }
    if (keys.isEmpty()) {
      arrays(new BitSet());
    }
    return true;
  }

  private List<StringBuilder> arrays(BitSet nulls) {
    return keys.computeIfAbsent(
        nulls, it -> Stream.generate(StringBuilder::new).limit(sought.size()).toList());
  }

  private Field field(int column) {
    return requireNonNull(target.columns().get(column));
  }

  private static String constant(Value value, UnaryOperator<String> parameter) {
    return parameter.apply(value.toString()) + cast(value.type());
  }

  private static String cast(Type type) {
    Kind kind = type.kind();
    return "::" + (kind == Kind.ENUM || kind == Kind.VARCHAR ? Kind.TEXT : kind).catalogName();
  }
}
