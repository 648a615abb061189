package io.serai.catalog;

import static java.util.Objects.requireNonNull;

import io.serai.core.error.Problem;
import io.serai.core.source.Declaration;
import io.serai.core.source.Drift;
import io.serai.core.source.Remarks;
import io.serai.core.source.SourceTable;
import io.serai.core.table.ForeignKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The warehouse's copy of a source's table, in the schema that bears the source's name.
 *
 * @param source the source's id
 * @param localId what identifies the table at the source
 * @param unreadable why it cannot be mirrored, which every read of it must report
 * @param loaded whether its first load has committed; until then a read must wait
 * @param memo what the source's connector keeps with the table
 * @param declaration with its options as they were written
 */
public record MirroredTable(
    long id,
    String schema,
    String name,
    List<Attribute> columns,
    List<Integer> key,
    List<ForeignKey> foreignKeys,
    long source,
    String localId,
    @Nullable Problem unreadable,
    boolean loaded,
    String memo,
    @Nullable Declaration declaration,
    Remarks remarks)
    implements Relation {

  public MirroredTable {
    columns = List.copyOf(columns);
    key = List.copyOf(key);
    foreignKeys = List.copyOf(foreignKeys);
  }

  /** One of which its source remarks nothing. */
  public MirroredTable(
      long id,
      String schema,
      String name,
      List<Attribute> columns,
      List<Integer> key,
      List<ForeignKey> foreignKeys,
      long source,
      String localId,
      @Nullable Problem unreadable,
      boolean loaded,
      String memo,
      @Nullable Declaration declaration) {
    this(
        id,
        schema,
        name,
        columns,
        key,
        foreignKeys,
        source,
        localId,
        unreadable,
        loaded,
        memo,
        declaration,
        Remarks.NONE);
  }

  /** A new mirror of the table as its source describes it. */
  public static MirroredTable of(long id, Source source, SourceTable table, boolean loaded) {
    return new MirroredTable(
            id,
            source.name(),
            "",
            List.of(),
            List.of(),
            List.of(),
            source.id(),
            table.localId(),
            null,
            loaded,
            "",
            null)
        .describedAs(table);
  }

  /** The same table after a change at its source. A column keeps its id if its values can stay. */
  public MirroredTable describedAs(SourceTable table) {
    Map<Integer, Attribute> old =
        columns.stream().collect(Collectors.toMap(Attribute::number, column -> column));
    Map<Integer, Attribute> now = new LinkedHashMap<>();
    table.columns().forEach(it -> now.put(it.localId(), described(it, old.get(it.localId()))));
    return new MirroredTable(
        id,
        schema,
        table.name(),
        List.copyOf(now.values()),
        table.key().stream().map(number -> requireNonNull(now.get(number)).id()).toList(),
        table.foreignKeys(),
        source,
        localId,
        table.unreadable(),
        loaded,
        table.memo(),
        declarationIn(table, now.keySet()),
        table.remarks().about(List.copyOf(now.keySet())));
  }

  private @Nullable Declaration declarationIn(SourceTable table, Set<Integer> staying) {
    Declaration declared = table.declaration();
    if (declared == null) {
      return null;
    }
    for (Attribute column : columns) {
      if (!staying.contains(column.number())) {
        declared = declared.without(column.number());
      }
    }
    return declared;
  }

  /** The description that this was made from. */
  public SourceTable table() {
    List<SourceTable.Attribute> described =
        columns.stream()
            .map(
                c ->
                    new SourceTable.Attribute(
                        c.number(), c.name(), c.type(), c.notNull(), c.generatedBy()))
            .toList();
    List<Integer> keyNumbers = key.stream().map(it -> column(it).number()).toList();
    return new SourceTable(
        localId, name, described, keyNumbers, foreignKeys, unreadable, memo, declaration, remarks);
  }

  private static Attribute described(SourceTable.Attribute column, @Nullable Attribute old) {
    int columnId = column.localId();
    if (old != null) {
      columnId = old.type().isHeldLike(column.type()) ? old.id() : old.successorId();
    }
    return new Attribute(
        columnId,
        column.localId(),
        column.name(),
        column.type(),
        column.notNull(),
        null,
        column.generatedBy());
  }

  @Override
  public boolean isStarred(Attribute column) {
    return declaration == null || !Declaration.isOwn(column.name());
  }

  /** Itself and, if it is a declared table, then its children. */
  public List<MirroredTable> withChildren(Catalog catalog) {
    Stream<MirroredTable> children =
        siblings(catalog).filter(it -> it.table().isChild() && it.table().isPartOf(localId));
    return Stream.concat(Stream.of(this), children).toList();
  }

  /** The declared table that a child belongs to. Any other table is its own. */
  public MirroredTable mainTable(Catalog catalog) {
    SourceTable own = table();
    return siblings(catalog)
        .filter(it -> own.isChild() && !it.table().isChild() && own.isPartOf(it.localId()))
        .findFirst()
        .orElse(this);
  }

  private Stream<MirroredTable> siblings(Catalog catalog) {
    Source owner = catalog.source(source);
    return owner == null
        ? Stream.empty()
        : catalog.tablesOf(owner).stream().filter(it -> it.id() != id);
  }

  public Drift drift() {
    return declaration == null ? Drift.NONE : declaration.drift();
  }

  @Override
  public Map<Integer, Subject> lost() {
    Map<Integer, Subject> lapsed = new TreeMap<>();
    for (int number : drift().lapsed()) {
      String column = requireNonNull(numbered(number)).name();
      lapsed.put(number, new Subject(id, qualifiedName(), column, true));
    }
    return lapsed;
  }

  /** The CHECK constraints of a declared table. */
  public List<Constraint.Check> checks() {
    return declaration == null
        ? List.of()
        : declaration.checks().stream().map(Constraint.Check::of).toList();
  }

  @Override
  public String kind() {
    return "table";
  }

  @Override
  public MirroredTable withName(String newSchema, String newName) {
    return new MirroredTable(
        id,
        newSchema,
        newName,
        columns,
        key,
        foreignKeys,
        source,
        localId,
        unreadable,
        loaded,
        memo,
        declaration,
        remarks);
  }

  public MirroredTable withLoaded(boolean isLoaded) {
    return new MirroredTable(
        id,
        schema,
        name,
        columns,
        key,
        foreignKeys,
        source,
        localId,
        unreadable,
        isLoaded,
        memo,
        declaration,
        remarks);
  }
}
