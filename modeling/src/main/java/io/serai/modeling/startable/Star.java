package io.serai.modeling.startable;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.WideNames;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.repository.References;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A fact table and the dimensions that it refers to, however indirectly.
 *
 * @param members the fact, and then each dimension after the member that refers to it
 */
public record Star(List<Member> members) {
  /**
   * One use of a table.
   *
   * @param role its alias, and the prefix of those of its columns that clash
   * @param referrer the position of the member that refers to it; -1 for the fact
   * @param foreignKey columns of that member; none for the fact
   * @param referenced the columns of this table that they equal, which are unique
   */
  public record Member(
      String role,
      Relation table,
      int referrer,
      List<Attribute> foreignKey,
      List<Attribute> referenced) {}

  /** A column of the wide table, and the member's column that it shows. */
  public record Column(String name, Member member, Attribute source) {}

  public Star {
    members = List.copyOf(members);
  }

  /** Follows the foreign keys. Refuses a table that cannot be a fact. */
  public static Star of(Relation fact, Catalog catalog) {
    return new StarSearch(catalog, new References(catalog)::from).from(fact);
  }

  public Relation fact() {
    return members.get(0).table();
  }

  public List<Member> dimensions() {
    return members.subList(1, members.size());
  }

  /** In the order of the wide table, and so of {@link #sql}. */
  public List<Column> columns() {
    List<Column> plain = new ArrayList<>();
    for (Member member : members) {
      member.table().starred().forEach(it -> plain.add(new Column(it.name(), member, it)));
    }
    List<String> names =
        WideNames.of(
            plain.stream().map(it -> it.member().role()).toList(),
            plain.stream().map(Column::name).toList());
    return IntStream.range(0, plain.size())
        .mapToObj(i -> new Column(names.get(i), plain.get(i).member(), plain.get(i).source()))
        .toList();
  }

  /** The query that the wide table holds, in which columns have their tables' names for them. */
  public String sql() {
    return members.stream()
            .map(member -> Quoting.name(member.role()) + ".*")
            .collect(joining(", ", "SELECT ", " FROM "))
        + from();
  }

  /** What follows FROM in that query. Each table has its role as its alias. */
  public String from() {
    return members.stream().map(this::joined).collect(joining(" LEFT JOIN "));
  }

  private String joined(Member member) {
    String table =
        Quoting.name(member.table().schema(), member.table().name())
            + " AS "
            + Quoting.name(member.role());
    if (member.referrer() < 0) {
      return table;
    }
    String referrer = members.get(member.referrer()).role();
    return IntStream.range(0, member.foreignKey().size())
        .mapToObj(
            i ->
                Quoting.name(referrer, member.foreignKey().get(i).name())
                    + " = "
                    + Quoting.name(member.role(), member.referenced().get(i).name()))
        .collect(joining(" AND ", table + " ON ", ""));
  }
}
