package io.serai.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Every name resolves as in PostgreSQL for every combination of types, or is refused by name. */
class FunctionTypesTest {
  private static final String REFUSED = "error 0A000";
  private static final String UNDEFINED = "error 42883";

  /** An empty one is an untyped literal. */
  private static final List<Optional<Type>> TYPES =
      Stream.concat(
              Samples.KINDS.stream().map(Samples::typeOf).map(Optional::of),
              Stream.of(Optional.<Type>empty()))
          .toList();

  @Test
  void callsHaveTheTypesThatPostgresGives() throws SQLException {
    Map<String, String> actual = new TreeMap<>();
    for (Overload overload : Library.callable()) {
      if (overload.returnsSet() || Oracle.takesPath(overload.routine().name())) {
        continue;
      }
      for (List<Optional<Type>> arguments : variations(overload)) {
        add(overload.routine().name(), arguments, actual);
      }
    }
    for (String name : List.of("greatest", "nullif", "is distinct from", "concat_ws")) {
      Lists.cartesianProduct(TYPES, TYPES).forEach(arguments -> add(name, arguments, actual));
    }

    actual.values().removeIf(REFUSED::equals);
    // There, an untyped argument may also be a range, a shape or a bit string.
    actual
        .keySet()
        .removeIf(
            Pattern.compile("NULL (@>|&&|\\?\\|) .*|.* <@ NULL|\"\\w*bit\\w*\"\\(NULL[,)].*")
                .asMatchPredicate());
    // PostgreSQL refuses these only when it runs them.
    actual.keySet().removeIf(sql -> sql.matches("greatest.*::json\\b.*"));
    // PostgreSQL can also truncate a macaddr, and its parser makes IS NOT NULL of the others.
    actual
        .keySet()
        .removeAll(
            Set.of(
                "\"trunc\"(NULL)",
                "NULL is distinct from NULL::json",
                "NULL::json is distinct from NULL"));
    assertThat(differences(actual)).isEmpty();
  }

  @Test
  void castsExistWherePostgresHasThem() throws SQLException {
    Map<String, String> actual = new TreeMap<>();
    for (List<Kind> pair : Lists.cartesianProduct(Samples.KINDS, Samples.KINDS)) {
      Type from = Samples.typeOf(pair.get(0));
      Type to = Samples.typeOf(pair.get(1));
      actual.put(
          "NULL::" + from + "::" + to,
          Functions.cast(from, to, Coercion.EXPLICIT) == null ? "error 42846" : to.name());
    }
    assertThat(differences(actual)).isEmpty();
  }

  @Test
  void whatOnlyPostgresHasIsRefusedByName() {
    assertRefused("to_tsvector", List.of(Type.TEXT), "function to_tsvector");
    assertRefused("<->", List.of(Type.TEXT, Type.TEXT), "operator <->");
    assertRefused(
        "timezone",
        Arrays.asList(Type.INTERVAL, Type.TIME),
        "function timezone(interval, time without time zone)");
    assertThat(resolve("uper", List.of(Optional.of(Type.TEXT)))).isEqualTo(UNDEFINED);
  }

  private static void assertRefused(String name, List<@Nullable Type> arguments, String feature) {
    assertThatThrownBy(() -> Functions.resolve(name, arguments))
        .hasMessage(feature + " is not supported");
  }

  /** All types in one or two places; beyond that, all types in each place in turn. */
  private static List<List<Optional<Type>>> variations(Overload overload) {
    int count = overload.parameters().size();
    if (count <= 2) {
      return Lists.cartesianProduct(Collections.nCopies(count, TYPES));
    }
    List<List<Optional<Type>>> variations = new ArrayList<>();
    for (int place = 0; place < count; place++) {
      for (Optional<Type> type : TYPES) {
        List<Optional<Type>> arguments = new ArrayList<>();
        overload.parameters().forEach(formal -> arguments.add(Optional.of(Samples.typeOf(formal))));
        arguments.set(place, type);
        variations.add(arguments);
      }
    }
    return variations;
  }

  private static void add(String name, List<Optional<Type>> arguments, Map<String, String> types) {
    List<String> operands =
        arguments.stream().map(type -> type.map(it -> "NULL::" + it).orElse("NULL")).toList();
    types.computeIfAbsent(Oracle.spell(name, operands), unused -> resolve(name, arguments));
  }

  private static String resolve(String name, List<Optional<Type>> arguments) {
    List<@Nullable Type> types = new ArrayList<>();
    arguments.forEach(type -> types.add(type.orElse(null)));
    try {
      return Functions.resolve(name, types).result().name();
    } catch (SeraiException e) {
      return "error " + e.state().code();
    }
  }

  private static List<String> differences(Map<String, String> actual) throws SQLException {
    try (Oracle oracle = new Oracle()) {
      Iterator<String> expected = oracle.types(List.copyOf(actual.keySet())).iterator();
      List<String> differences = new ArrayList<>();
      actual.forEach(
          (sql, type) -> {
            String wanted = expected.next();
            if (!type.equals(wanted)) {
              differences.add(sql + ": " + type + ", not " + wanted);
            }
          });
      return differences;
    }
  }
}
