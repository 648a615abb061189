package io.serai.cluster.plan;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.common.primitives.Primitives;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.table.Selection;
import io.serai.core.value.Value;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Routine;
import io.serai.sql.function.set.SetCall;
import io.serai.sql.plan.Broadcast;
import io.serai.sql.plan.Copies;
import io.serai.sql.plan.ExpandNode;
import io.serai.sql.plan.Fixpoint;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.Threshold;
import io.serai.sql.plan.TopNNode;
import io.serai.sql.plan.UnnestNode;
import io.serai.sql.plan.WindowNode;
import io.serai.sql.planner.subquery.SingleRow;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a view's plan is made of: its nodes, and the records that their components lead to.
 * Bytes choose among these and the library's routines by name, and can reach nothing else.
 */
final class PlanParts {
  private static final List<Class<? extends PlanNode>> NODES =
      List.of(
          PlanNode.Scan.class,
          PlanNode.Constant.class,
          PlanNode.Compute.class,
          PlanNode.Union.class,
          PlanNode.Negate.class,
          PlanNode.Join.class,
          PlanNode.Aggregate.class,
          Broadcast.class,
          Copies.class,
          ExpandNode.class,
          Fixpoint.class,
          Match.class,
          Threshold.class,
          TopNNode.class,
          UnnestNode.class,
          WindowNode.class);

  private static final Map<String, Method> METHODS =
      Stream.concat(Functions.methods(), Stream.of(SingleRow.ROUTINE.method(), SetCall.EACH_ROW))
          .distinct()
          .collect(toUnmodifiableMap(Method::toString, method -> method));

  private static final Map<Class<?>, Kind> BY_CLASS = new HashMap<>();
  private static final Map<String, Kind> BY_NAME = new HashMap<>();

  static {
    standIn(ZoneId.class, Zone.class, zone -> new Zone(zone.getId()), it -> ZoneId.of(it.id()));
    standIn(
        Selection.class,
        Columns.class,
        selection -> new Columns(selection.columnIds()),
        it -> Selection.of(it.ids()));
    standIn(Value.class, Cell.class, Cell::of, Cell::value);
    standIn(Routine.class, Callee.class, Callee::of, Callee::routine);
    admit(Plans.class);
    NODES.forEach(PlanParts::admit);
  }

  private PlanParts() {}

  /** The plans of one message. */
  record Plans(List<PlanNode> roots) {}

  record Zone(String id) {}

  record Columns(List<Integer> ids) {}

  /** A value: its word, or its bytes if they lie in a heap, or neither if it is NULL. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Cell(io.serai.core.type.Type type, @Nullable Long word, byte @Nullable [] bytes) {
    static Cell of(Value value) {
      if (value.isNull()) {
        return new Cell(value.type(), null, null);
      }
      return value.type().kind().isVariableWidth() && Words.inHeap(value.word())
          ? new Cell(value.type(), null, Words.toBytes(value.word(), value.heap()))
          : new Cell(value.type(), value.word(), null);
    }

    Value value() {
      if (bytes != null) {
        return Value.of(type, Words.reference(0, bytes.length), new Heap(bytes, bytes.length));
      }
      return word == null ? Value.nullOf(type) : Value.of(type, word);
    }
  }

  /** A routine. The binder lets no view call one that is given a session or a sequence. */
  record Callee(String name, String method, boolean canFail, boolean nullable, ZoneId zone) {
    static Callee of(Routine routine) {
      String method = routine.method().toString();
      if (routine.given() != null || !METHODS.containsKey(method)) {
        throw unsendable(routine);
      }
      return new Callee(
          routine.name(), method, routine.canFail(), routine.nullable(), routine.zone());
    }

    Routine routine() {
      return new Routine(name, find(METHODS, method, "routine"), canFail, nullable, zone);
    }
  }

  /** One kind of part, which travels as the components of a record: its own, or a stand-in's. */
  static final class Kind {
    private final String name;
    private final List<RecordComponent> components;
    private final Constructor<?> constructor;
    private final UnaryOperator<Object> toRecord;
    private final UnaryOperator<Object> fromRecord;

    private Kind(
        Class<?> record, UnaryOperator<Object> toRecord, UnaryOperator<Object> fromRecord) {
      this.name = record.getName().substring(record.getPackageName().length() + 1);
      this.components = List.of(record.getRecordComponents());
      this.toRecord = toRecord;
      this.fromRecord = fromRecord;
      try {
        this.constructor =
            record.getDeclaredConstructor(
                components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
      } catch (NoSuchMethodException e) {
        throw new IllegalStateException(e);
      }
    }

    String name() {
      return name;
    }

    List<Type> types() {
      return components.stream().map(RecordComponent::getGenericType).toList();
    }

    List<@Nullable Object> fields(Object part) {
      Object record = toRecord.apply(part);
      List<@Nullable Object> fields = new ArrayList<>();
      try {
        for (RecordComponent component : components) {
          fields.add(component.getAccessor().invoke(record));
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
      return fields;
    }

    Object create(List<@Nullable Object> fields) {
      try {
        return fromRecord.apply(constructor.newInstance(fields.toArray()));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("bad fields for " + name, e);
      }
    }
  }

  static Kind of(Object part) {
    Kind kind = BY_CLASS.get(part instanceof ZoneId ? ZoneId.class : part.getClass());
    if (kind == null) {
      throw unsendable(part.getClass().getName());
    }
    return kind;
  }

  static Kind named(String name) {
    return find(BY_NAME, name, "part of a plan");
  }

  /** Whether JSON holds it as it is, so that it is no part of its own. */
  static boolean isPlain(Class<?> type) {
    return Primitives.unwrap(type).isPrimitive()
        || Enum.class.isAssignableFrom(type)
        || type == String.class
        || type == byte[].class;
  }

  private static <T, R extends Record> void standIn(
      Class<T> type, Class<R> record, Function<T, R> to, Function<R, T> from) {
    add(type, new Kind(record, it -> to.apply(type.cast(it)), it -> from.apply(record.cast(it))));
  }

  private static void admit(Type type) {
    if (type instanceof ParameterizedType list) {
      admit(list.getActualTypeArguments()[0]);
    } else if (type instanceof Class<?> known && !isPlain(known) && !BY_CLASS.containsKey(known)) {
      if (known.isRecord()) {
        add(known, new Kind(known, UnaryOperator.identity(), UnaryOperator.identity()));
      } else if (known.isSealed()) {
        Arrays.stream(known.getPermittedSubclasses()).forEach(PlanParts::admit);
      }
    }
  }

  private static void add(Class<?> type, Kind kind) {
    BY_CLASS.put(type, kind);
    BY_NAME.put(kind.name(), kind);
    kind.types().forEach(PlanParts::admit);
  }

  private static <T> T find(Map<String, T> known, String name, String what) {
    T found = known.get(name);
    if (found == null) {
      throw new IllegalArgumentException("\"" + name + "\" is no " + what);
    }
    return found;
  }

  private static RuntimeException unsendable(Object what) {
    return SqlState.INTERNAL_ERROR.error("a plan for other members cannot hold " + what);
  }
}
