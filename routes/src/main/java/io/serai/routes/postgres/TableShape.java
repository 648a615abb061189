package io.serai.routes.postgres;

import io.serai.core.error.Problem;
import io.serai.core.source.SourceTable;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A chosen table, as {@code describe.sql} reports it.
 *
 * @param lineage its own name and its ancestors'
 * @param keys the columns of its replica identity, then of its primary key; either may be empty
 * @param members the relations that store its rows
 */
record TableShape(
    long oid,
    String name,
    List<String> lineage,
    List<Attribute> columns,
    List<List<String>> keys,
    List<Member> members) {

  /** A column, whose type is the base type if it is a domain. */
  record Attribute(int number, String name, PostgresType type, @Nullable Generation generation) {}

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

  /** The table as a new mirror would have it. */
  SourceTable toTable(Choice choice) {
    List<SourceTable.Attribute> chosen =
        columns.stream()
            .filter(column -> !choice.excludes(this, column.name()))
            .map(
                c -> new SourceTable.Attribute(c.number(), c.name(), c.type().toType(), formula(c)))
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
    return new SourceTable(Long.toString(oid), name, chosen, key, unreadable());
  }

  /** Whether no two rows can agree in these columns. Any table can be kept without a key. */
  boolean admitsKey(List<Integer> key) {
    return key.isEmpty()
        || keyNumbers().stream().anyMatch(other -> Set.copyOf(other).equals(Set.copyOf(key)));
  }

  /** The members whose changes the stream would not tell in full to a mirror with this key. */
  List<Member> membersNotReadyFor(List<Integer> key) {
    List<String> names = names(key);
    return members.stream().filter(m -> !m.published() || !m.identifies(names)).toList();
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
}
