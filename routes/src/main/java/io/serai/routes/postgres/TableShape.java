package io.serai.routes.postgres;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import io.serai.core.error.Problem;
import io.serai.core.remote.Keep;
import io.serai.core.source.Remarks;
import io.serai.core.source.SourceTable;
import io.serai.core.table.ForeignKey;
import io.serai.routes.feed.Json;
import io.serai.routes.option.Choice;
import io.serai.sql.syntax.Quoting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A chosen table, as {@code describe.sql} reports it.
 *
 * @param lineage its own name and its ancestors'
 * @param keys the columns of its replica identity, then of its primary key; either may be empty
 * @param members the relations that store its rows
 * @param partial whether the members are only the partitions that a command has touched
 * @param remarks null if the source could not tell them
 */
record TableShape(
    long oid,
    String name,
    List<String> lineage,
    List<Attribute> columns,
    List<List<String>> keys,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<ForeignKey> foreignKeys,
    List<Member> members,
    boolean partial,
    @Nullable Remarks remarks) {

  /**
   * A column, whose type is the base type if it is a domain.
   *
   * @param filled whether the rows that are older than the column all got the same value in it
   * @param fill that value, until the table is rewritten
   */
  record Attribute(
      int number,
      String name,
      PostgresType type,
      boolean notNull,
      boolean filled,
      @Nullable String fill,
      @Nullable Generation generation) {}

  /** How a column that the stream leaves out is computed, and from which columns. */
  record Generation(String expression, List<Integer> inputs) {}

  /**
   * A plain table, a partition or an heir.
   *
   * @param name qualified and quoted
   * @param file changes when the relation is rewritten or truncated
   * @param identity the columns by which the stream names a row, unless it logs the whole row
   */
  record Member(
      long oid,
      String name,
      long file,
      long pages,
      boolean published,
      boolean logsWholeRow,
      List<String> identity,
      @Nullable Obstacle obstacle) {

    /** Whether the stream says enough of an old row to find it by this key, or without one. */
    boolean identifies(List<String> key) {
      return logsWholeRow || (!key.isEmpty() && identity.containsAll(key));
    }
  }

  /** The table as the warehouse has it. */
  SourceTable toTable(Memo memo) {
    return toTable(memo, Json.write(memo));
  }

  SourceTable toTable(Memo memo, String stored) {
    Set<Integer> hidden = memo.hidden().keySet();
    List<SourceTable.Attribute> chosen =
        columns.stream()
            .filter(column -> !hidden.contains(column.number()))
            .map(
                c ->
                    new SourceTable.Attribute(
                        c.number(), c.name(), c.type().toType(), c.notNull(), formula(c)))
            .toList();
    List<Integer> sent =
        chosen.stream()
            .filter(column -> column.generatedBy() == null)
            .map(SourceTable.Attribute::localId)
            .toList();
    List<Integer> key =
        keyNumbers().stream()
            .filter(candidate -> !candidate.isEmpty() && sent.containsAll(candidate))
            .findFirst()
            .orElse(List.of());
    List<ForeignKey> references =
        foreignKeys.stream().filter(it -> Collections.disjoint(it.columns(), hidden)).toList();
    return new SourceTable(Long.toString(oid), name, chosen, key, references, unreadable(), stored)
        .withRemarks(remarks == null ? Remarks.NONE : remarks);
  }

  /** With the other partitions of a mirror that is in step, which the stream thus tells in full. */
  TableShape completedBy(Map<Long, String> others) {
    List<Member> all = new ArrayList<>(members);
    others.forEach(
        (part, named) -> all.add(new Member(part, named, 0, 0, true, true, List.of(), null)));
    return new TableShape(oid, name, lineage, columns, keys, foreignKeys, all, false, remarks);
  }

  /** With the remarks that its mirror has, if it has none of its own. */
  TableShape orRemarksOf(@Nullable Mirror mirror) {
    return remarks != null || mirror == null
        ? this
        : new TableShape(
            oid,
            name,
            lineage,
            columns,
            keys,
            foreignKeys,
            members,
            partial,
            mirror.table().remarks());
  }

  /** Whether it shows nothing twice. */
  boolean isCoherent() {
    return memberOids().size() == members.size()
        && columns.stream().map(Attribute::number).distinct().count() == columns.size();
  }

  boolean isPartitioned() {
    return members.stream().noneMatch(member -> member.oid() == oid);
  }

  /** The names of its members other than itself, by oid. */
  Map<Long, String> parts() {
    return members.stream()
        .filter(member -> member.oid() != oid)
        .collect(Collectors.toMap(Member::oid, Member::name));
  }

  /** The members whose changes the stream would not tell in full to a mirror with this key. */
  List<Member> membersNotReadyFor(Keep keep, List<Integer> key) {
    return members.stream().filter(m -> !m.published() || lacksIdentity(m, keep, key)).toList();
  }

  /** Only a copy finds rows by its key. Otherwise any identity keeps a member writable. */
  boolean lacksIdentity(Member member, Keep keep, List<Integer> key) {
    return !member.identifies(keep == Keep.COPY ? names(key) : member.identity());
  }

  List<String> names(List<Integer> numbers) {
    return columns.stream().filter(c -> numbers.contains(c.number())).map(Attribute::name).toList();
  }

  Set<Long> memberOids() {
    return members.stream().map(Member::oid).collect(Collectors.toUnmodifiableSet());
  }

  boolean isReadable() {
    return unreadable() == null;
  }

  long pages() {
    return members.stream().mapToLong(Member::pages).sum();
  }

  /** Whether reading the members by name, at the time of {@code later}, reads what this names. */
  boolean isStillReadableIn(TableShape later) {
    Set<List<Object>> stored =
        later.members.stream().map(TableShape::storage).collect(Collectors.toSet());
    return columns.equals(later.columns)
        && members.stream().map(TableShape::storage).allMatch(stored::contains);
  }

  private static List<Object> storage(Member member) {
    return List.of(member.oid(), member.name(), member.file());
  }

  private List<List<Integer>> keyNumbers() {
    return keys.stream()
        .map(key -> columns.stream().filter(c -> key.contains(c.name())))
        .map(key -> key.map(Attribute::number).toList())
        .toList();
  }

  private @Nullable Problem unreadable() {
    for (Member member : members) {
      if (member.obstacle() != null) {
        return member.obstacle().problem(name, member.name());
      }
    }
    return null;
  }

  /**
   * A type that is carried as text would lend the expression text's operators, and so a wrong
   * value. Naming that type makes the warehouse refuse the column instead.
   */
  private @Nullable String formula(Attribute column) {
    Generation generation = column.generation();
    if (generation == null) {
      return null;
    }
    return columns.stream()
        .filter(other -> other.equals(column) || generation.inputs().contains(other.number()))
        .map(Attribute::type)
        .filter(PostgresType::isCarriedAsText)
        .findFirst()
        .map(type -> "(" + generation.expression() + ")::" + Quoting.name(type.name()))
        .orElse(generation.expression());
  }

  boolean has(Choice.Path path) {
    return columns.stream().anyMatch(column -> path.names(lineage, column.name()));
  }

  /** The tables' columns, under each name that a table goes by. */
  static Map<String, Collection<String>> columnsByName(List<TableShape> shapes) {
    Multimap<String, String> columns = HashMultimap.create();
    for (TableShape shape : shapes) {
      for (String name : shape.lineage()) {
        shape.columns().forEach(column -> columns.put(name, column.name()));
      }
    }
    return columns.asMap();
  }
}
