package io.serai.sql.function;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.function.array.ArrayAssembly;
import io.serai.sql.function.array.ArraySearch;
import io.serai.sql.function.array.Subscripts;
import io.serai.sql.function.comparison.ByteComparisons;
import io.serai.sql.function.comparison.Comparisons;
import io.serai.sql.function.comparison.FloatComparisons;
import io.serai.sql.function.comparison.Inspection;
import io.serai.sql.function.comparison.NumericComparisons;
import io.serai.sql.function.comparison.OrderedComparisons;
import io.serai.sql.function.conversion.CatalogCasts;
import io.serai.sql.function.conversion.JsonCasts;
import io.serai.sql.function.conversion.ModifierCasts;
import io.serai.sql.function.conversion.TextCasts;
import io.serai.sql.function.format.Formatting;
import io.serai.sql.function.json.JsonAccess;
import io.serai.sql.function.json.JsonBuilders;
import io.serai.sql.function.json.JsonLayouts;
import io.serai.sql.function.json.JsonRecords;
import io.serai.sql.function.json.JsonRows;
import io.serai.sql.function.json.JsonbContainment;
import io.serai.sql.function.json.JsonbEdits;
import io.serai.sql.function.jsonpath.JsonPaths;
import io.serai.sql.function.number.Buckets;
import io.serai.sql.function.number.Degrees;
import io.serai.sql.function.number.Divisors;
import io.serai.sql.function.number.ExactAddends;
import io.serai.sql.function.number.FloatArithmetic;
import io.serai.sql.function.number.FloatFunctions;
import io.serai.sql.function.number.Hyperbolic;
import io.serai.sql.function.number.IntegerArithmetic;
import io.serai.sql.function.number.NumberCasts;
import io.serai.sql.function.number.NumericArithmetic;
import io.serai.sql.function.number.NumericForms;
import io.serai.sql.function.number.NumericPowers;
import io.serai.sql.function.number.NumericRounding;
import io.serai.sql.function.number.RowCounts;
import io.serai.sql.function.number.Statistics;
import io.serai.sql.function.pathway.OneValue;
import io.serai.sql.function.pathway.XmlNodes;
import io.serai.sql.function.regex.RegexArrays;
import io.serai.sql.function.regex.RegexReplacement;
import io.serai.sql.function.regex.RegexSearches;
import io.serai.sql.function.regex.SimilarPatterns;
import io.serai.sql.function.set.SeriesGenerator;
import io.serai.sql.function.text.ByteEdits;
import io.serai.sql.function.text.Charsets;
import io.serai.sql.function.text.Encodings;
import io.serai.sql.function.text.Interpolation;
import io.serai.sql.function.text.LetterCase;
import io.serai.sql.function.text.Like;
import io.serai.sql.function.text.Padding;
import io.serai.sql.function.text.Quotes;
import io.serai.sql.function.text.Sizes;
import io.serai.sql.function.text.Splitting;
import io.serai.sql.function.text.Substrings;
import io.serai.sql.function.text.TextEdits;
import io.serai.sql.function.time.Extraction;
import io.serai.sql.function.time.IntervalArithmetic;
import io.serai.sql.function.time.Periods;
import io.serai.sql.function.time.TimeArithmetic;
import io.serai.sql.function.time.TimeCasts;
import io.serai.sql.function.time.TimeConstructors;
import io.serai.sql.function.time.Truncation;
import io.serai.sql.plan.Expr;
import io.serai.sql.system.Definitions;
import io.serai.sql.system.Descriptions;
import io.serai.sql.system.ObjectFacts;
import io.serai.sql.system.ObjectNames;
import io.serai.sql.system.Privileges;
import io.serai.sql.system.SessionInformation;
import io.serai.sql.system.SystemState;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The annotated methods of every topic, by name. */
final class Library {
  /** Starts the name of a routine that only other definitions call: no identifier holds it. */
  static final String INTERNAL = "\0";

  private static final List<Class<?>> TOPICS =
      List.of(
          ByteComparisons.class,
          Comparisons.class,
          FloatComparisons.class,
          NumericComparisons.class,
          OrderedComparisons.class,
          IntegerArithmetic.class,
          NumericArithmetic.class,
          NumericRounding.class,
          NumericPowers.class,
          FloatArithmetic.class,
          FloatFunctions.class,
          NumberCasts.class,
          Statistics.class,
          Substrings.class,
          Padding.class,
          TextEdits.class,
          LetterCase.class,
          Like.class,
          Encodings.class,
          TimeArithmetic.class,
          IntervalArithmetic.class,
          TimeCasts.class,
          TimeConstructors.class,
          Extraction.class,
          Truncation.class,
          TextCasts.class,
          ModifierCasts.class,
          MemberCasts.class,
          Subscripts.class,
          ArrayAssembly.class,
          ArraySearch.class,
          Splitting.class,
          SeriesGenerator.class,
          CatalogCasts.class,
          JsonCasts.class,
          RegexSearches.class,
          RegexReplacement.class,
          RegexArrays.class,
          SimilarPatterns.class,
          Formatting.class,
          JsonAccess.class,
          JsonbContainment.class,
          JsonBuilders.class,
          JsonLayouts.class,
          JsonbEdits.class,
          JsonRows.class,
          JsonRecords.class,
          Quotes.class,
          Interpolation.class,
          Charsets.class,
          ByteEdits.class,
          Sizes.class,
          Divisors.class,
          RowCounts.class,
          NumericForms.class,
          ExactAddends.class,
          Buckets.class,
          Degrees.class,
          Hyperbolic.class,
          Periods.class,
          Inspection.class,
          Volatiles.class,
          ObjectNames.class,
          ObjectFacts.class,
          Definitions.class,
          Descriptions.class,
          Privileges.class,
          SessionInformation.class,
          JsonPaths.class,
          OneValue.class,
          XmlNodes.class,
          Unsupported.class);

  private static final Map<String, List<Overload>> OVERLOADS = new HashMap<>();
  private static final Map<List<Kind>, Conversion> CONVERSIONS = new HashMap<>();

  /** A declared cast between two kinds. */
  record Conversion(Overload overload, Coercion context) {}

  static {
    for (Class<?> topic : TOPICS) {
      for (Method method : topic.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Sql.class)) {
          register(method, method.getAnnotation(Sql.class));
        }
        if (method.isAnnotationPresent(Cast.class)) {
          register(method, method.getAnnotation(Cast.class));
        }
      }
    }
  }

  private Library() {}

  static List<Overload> overloads(String name) {
    return OVERLOADS.getOrDefault(name, List.of());
  }

  /** The overloads that SQL can call, but for those of the system catalog and of pathways. */
  static List<Overload> callable() {
    List<String> own = List.of(SystemState.class.getPackageName(), OneValue.class.getPackageName());
    return named()
        .filter(it -> !own.contains(it.routine().method().getDeclaringClass().getPackageName()))
        .toList();
  }

  /** All overloads that SQL can call. */
  static Stream<Overload> named() {
    return OVERLOADS.entrySet().stream()
        .filter(entry -> !entry.getKey().startsWith(INTERNAL))
        .flatMap(entry -> entry.getValue().stream())
        .filter(overload -> !Unsupported.covers(overload));
  }

  static Stream<Method> methods() {
    return Stream.concat(
            OVERLOADS.values().stream().flatMap(List::stream),
            CONVERSIONS.values().stream().map(Conversion::overload))
        .map(overload -> overload.routine().method());
  }

  static @Nullable Conversion conversion(Kind from, Kind to) {
    return CONVERSIONS.get(List.of(from, to));
  }

  /** A call of the overload that takes exactly these operands and gives this result. */
  static Expr.Call call(String name, Type result, ZoneId zone, Expr... operands) {
    List<Expr> given = List.of(operands);
    List<Type> types = given.stream().map(Expr::type).toList();
    for (Overload overload : overloads(name)) {
      if (overload.admits(types) && (overload.returnsSet() || overload.result().admits(result))) {
        return (Expr.Call) overload.expand(new CallSite(given, result, zone));
      }
    }
    throw new IllegalArgumentException("no routine " + name + types + " gives " + result);
  }

  static Expr.Call call(String name, Type result, Expr... operands) {
    return call(name, result, ZoneOffset.UTC, operands);
  }

  private static void register(Method method, Sql sql) {
    for (String declaration : sql.value()) {
      if (!declaration.contains("T")) {
        register(method, sql, declaration);
        continue;
      }
      AnnotatedElement scope =
          method.isAnnotationPresent(Over.class) ? method : method.getDeclaringClass();
      for (Kind kind : scope.getAnnotation(Over.class).value()) {
        register(method, sql, declaration.replace("T", kind.name()));
      }
    }
  }

  private static void register(Method method, Sql sql, String declaration) {
    int open = declaration.indexOf('(');
    boolean internal = declaration.startsWith(".");
    String name = declaration.substring(internal ? 1 : 0, open);
    Routine routine = new Routine(name, method, sql.canFail(), sql.nullable(), ZoneOffset.UTC);
    OVERLOADS
        .computeIfAbsent(internal ? INTERNAL + name : name, unused -> new ArrayList<>())
        .add(Overload.parse(routine, declaration.substring(open), sql));
  }

  private static void register(Method method, Cast cast) {
    Routine routine =
        new Routine(Routine.CAST, method, cast.canFail(), cast.nullable(), ZoneOffset.UTC);
    for (Kind from : cast.from()) {
      for (Kind to : cast.to()) {
        Overload overload = Overload.cast(routine, from, to);
        CONVERSIONS.put(List.of(from, to), new Conversion(overload, cast.context()));
      }
    }
  }
}
