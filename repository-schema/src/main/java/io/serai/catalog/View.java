package io.serai.catalog;

import io.serai.core.error.Problem;
import io.serai.core.type.Type;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A named query. The rows of a materialized one are kept; a plain one is unfolded where it is used.
 *
 * @param columns with the ids 1, 2, 3 and so on. Their numbers stay while others come and go.
 * @param sql the query, with every name qualified
 * @param zone the time zone that the view was made in, and keeps
 * @param options those of its WITH clause
 * @param uses the ids of the relations that it depends on
 * @param revision grows whenever its unfolded query changes, so that it must be planned again
 * @param suspension why it cannot follow its inputs, which every read of it reports
 * @param binding null until the first change concerns a view from an older catalog
 */
public record View(
    long id,
    String schema,
    String name,
    List<Attribute> columns,
    boolean materialized,
    String sql,
    ZoneId zone,
    Map<String, String> options,
    List<Long> uses,
    long revision,
    @Nullable Problem suspension,
    @Nullable Binding binding)
    implements Relation {
  /** The option that says what becomes of a view when something that it needs is dropped. */
  public static final String ON_DROP = "on_drop";

  /** The value of {@link #ON_DROP} that asks for the empty extent in place of a suspension. */
  public static final String VOID = "void";

  public View {
    columns = List.copyOf(columns);
    options = Collections.unmodifiableMap(new TreeMap<>(options));
    uses = uses.stream().distinct().sorted().toList();
  }

  /** A new view. */
  public View(
      long id,
      String schema,
      String name,
      List<Attribute> columns,
      boolean materialized,
      String sql,
      ZoneId zone,
      Map<String, String> options,
      List<Long> uses) {
    this(id, schema, name, columns, materialized, sql, zone, options, uses, 0, null, null);
  }

  /** Whether it has rows of its own that the engine keeps current. */
  public boolean isMaintained() {
    return materialized && suspension == null;
  }

  /** Whether it is the wide table of a star, which has a {@link StarLayout}. */
  public boolean isStartable() {
    return StarLayout.isIn(options);
  }

  /** A view's columns from their names and types. */
  public static List<Attribute> numbered(List<String> names, List<Type> types) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> Attribute.of(i + 1, names.get(i), types.get(i)))
        .toList();
  }

  @Override
  public List<Integer> key() {
    return List.of();
  }

  @Override
  public String kind() {
    return isStartable() ? "startable" : materialized ? "materialized view" : "view";
  }

  @Override
  public View withName(String newSchema, String newName) {
    return new View(
        id,
        newSchema,
        newName,
        columns,
        materialized,
        sql,
        zone,
        options,
        uses,
        revision,
        suspension,
        binding);
  }

  /** Whether it reads what has been dropped as NULL, or as no rows, whatever it does with that. */
  public boolean voidsWhatIsDropped() {
    return voidsWhatIsDropped(options);
  }

  public static boolean voidsWhatIsDropped(Map<String, String> options) {
    return VOID.equals(options.get(ON_DROP));
  }

  /** Empty if it has no binding yet. */
  public List<Input> inputs() {
    return binding == null ? List.of() : binding.inputs();
  }

  @Override
  public Map<Integer, Subject> lost() {
    return binding == null ? Map.of() : binding.lost();
  }

  /** The same view with another query, which gives the same columns from the same relations. */
  public View withSql(String newSql) {
    return withQuery(newSql, columns, uses, null);
  }

  public View withQuery(
      String newSql, List<Attribute> newColumns, List<Long> newUses, @Nullable Binding newBinding) {
    return new View(
        id,
        schema,
        name,
        newColumns,
        materialized,
        newSql,
        zone,
        options,
        newUses,
        revision,
        suspension,
        newBinding);
  }

  public View withOptions(Map<String, String> others) {
    return new View(
        id,
        schema,
        name,
        columns,
        materialized,
        sql,
        zone,
        others,
        uses,
        revision,
        suspension,
        binding);
  }

  public View withBinding(@Nullable Binding newBinding) {
    return withQuery(sql, columns, uses, newBinding);
  }

  public View withState(long newRevision, @Nullable Problem newSuspension) {
    return new View(
        id,
        schema,
        name,
        columns,
        materialized,
        sql,
        zone,
        options,
        uses,
        newRevision,
        newSuspension,
        binding);
  }
}
