package io.serai.warehouse.statement;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.warehouse.PreparedStatement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement with the shape that its client has been told. */
public record Prepared(
    String text,
    Statements.Command<?> command,
    List<Type> parameterTypes,
    @Nullable List<ResultColumn> columns)
    implements PreparedStatement {

  public static Prepared of(String text, Statements.Command<?> command, Execution execution) {
    Description description = command.describe(execution);
    List<Type> types = new ArrayList<>(description.parameterTypes());
    List<@Nullable Type> declared = execution.parameters().types();
    for (int i = types.size(); i < declared.size(); i++) {
      types.add(Objects.requireNonNullElse(declared.get(i), Type.TEXT));
    }
    return new Prepared(text, command, List.copyOf(types), description.columns());
  }

  /** The types that Java objects declare. A string or a null takes the one that its place needs. */
  public static List<@Nullable Type> typesOf(@Nullable Object[] objects) {
    List<@Nullable Type> declared = new ArrayList<>();
    for (Object object : objects) {
      declared.add(
          object == null || object instanceof String ? null : JavaValues.fromJava(object).type());
    }
    return declared;
  }

  public void requireCount(int parameters) {
    if (parameters != parameterTypes.size()) {
      throw SqlState.PROTOCOL_VIOLATION.error(
          "the statement takes %s parameters, but %s were given"
              .formatted(parameterTypes.size(), parameters));
    }
  }

  /** Converts an object for each parameter to that parameter's type. */
  public List<Value> fromJava(@Nullable Object[] objects, ZoneId zone) {
    requireCount(objects.length);
    List<Value> values = new ArrayList<>();
    for (Type type : parameterTypes) {
      values.add(JavaValues.fromJava(objects[values.size()], type, zone));
    }
    return values;
  }

  public Execution.Parameters bind(List<Value> values) {
    requireCount(values.size());
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i).type().kind() != parameterTypes.get(i).kind()) {
        throw SqlState.DATATYPE_MISMATCH.error(
            "parameter $%s is of type %s, not %s"
                .formatted(i + 1, parameterTypes.get(i), values.get(i).type()));
      }
    }
    return new Execution.Parameters(parameterTypes, values);
  }

  /** The sink, guarded against columns that a later definition has changed. */
  public ResultSink guard(ResultSink sink) {
    return new ForwardingSink(sink) {
      @Override
      public void columns(List<ResultColumn> actual) {
        if (columns == null || !haveSameKinds(actual, columns)) {
          throw SqlState.FEATURE_NOT_SUPPORTED
              .error("cached plan must not change result type")
              .hint("Prepare the statement again.");
        }
        sink.columns(actual);
      }

      @Override
      public void preferBinary() {
        sink.preferBinary();
      }
    };
  }

  private static boolean haveSameKinds(List<ResultColumn> some, List<ResultColumn> others) {
    boolean same = some.size() == others.size();
    for (int i = 0; same && i < some.size(); i++) {
      same = some.get(i).type().kind() == others.get(i).type().kind();
    }
    return same;
  }

  /** Leaves out the statement, which may hold secrets. */
  @Override
  public String toString() {
    return parameterTypes + " -> " + columns;
  }
}
