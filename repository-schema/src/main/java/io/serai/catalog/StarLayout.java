package io.serai.catalog;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The order of a Startable's rows, in its own columns. A Startable is a materialized view whose
 * options hold this, by column number.
 */
public record StarLayout(List<Attribute> partition, List<Attribute> buckets) {
  public static final String PARTITION = "partition";
  public static final String BUCKETS = "buckets";

  public StarLayout {
    partition = List.copyOf(partition);
    buckets = List.copyOf(buckets);
  }

  /** Leaves out columns that are gone or can no longer be ordered. Other views' is empty. */
  public static StarLayout of(View view) {
    return new StarLayout(columns(view, PARTITION), columns(view, BUCKETS));
  }

  /** Whether these are the options of a Startable. */
  public static boolean isIn(Map<String, String> options) {
    return options.containsKey(PARTITION);
  }

  /** A Startable's fact table; null if that is gone, or the Startable is suspended. */
  public static @Nullable Relation factOf(View startable, Catalog catalog) {
    if (startable.suspension() != null) {
      return null;
    }
    RelationName name = startable.inputs().get(0).names().current();
    return catalog.resolve(name.schema(), name.name());
  }

  /** The columns of a Startable that hold its fact's key; none if they do not hold it all. */
  public static List<Attribute> factKey(View startable, Catalog catalog) {
    Relation fact = factOf(startable, catalog);
    List<Attribute> key = fact == null ? List.of() : fact.key().stream().map(fact::column).toList();
    List<Attribute> held = namesakes(key, startable);
    return held.size() == key.size() ? held : List.of();
  }

  /** The partition's columns, and then the buckets. */
  public List<Attribute> order() {
    return Stream.concat(partition.stream(), buckets.stream()).toList();
  }

  /** The same layout in a view whose columns have the same names. */
  public StarLayout namedIn(View view) {
    return new StarLayout(namesakes(partition, view), namesakes(buckets, view));
  }

  /** As a view stores it. */
  public Map<String, String> options() {
    return Map.of(PARTITION, numbers(partition), BUCKETS, numbers(buckets));
  }

  private static List<Attribute> namesakes(List<Attribute> columns, View view) {
    return columns.stream().flatMap(it -> Stream.ofNullable(view.named(it.name()))).toList();
  }

  private static String numbers(List<Attribute> columns) {
    return columns.stream().map(it -> String.valueOf(it.number())).collect(joining(" "));
  }

  private static List<Attribute> columns(View view, String option) {
    return Arrays.stream(view.options().getOrDefault(option, "").split(" "))
        .filter(number -> !number.isEmpty())
        .map(number -> view.numbered(Integer.parseInt(number)))
        .filter(Objects::nonNull)
        .filter(column -> column.type().hasOrder())
        .toList();
  }
}
