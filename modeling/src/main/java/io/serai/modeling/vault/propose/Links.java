package io.serai.modeling.vault.propose;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.vault.Hub;
import io.serai.catalog.vault.Link;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the links: of foreign keys, of many-to-many tables, and between two keys of one table. */
final class Links {
  private final Drawing drawing;

  /**
   * The new links of foreign keys, by their hubs and name, for the tables of a merged hub to share.
   */
  private final Map<List<?>, Link> shared = new HashMap<>();

  /** The hub that a foreign key leads to, with its columns' ids in the order of that hub's key. */
  record End(Hub hub, List<Integer> columns) {}

  Links(Drawing drawing) {
    this.drawing = drawing;
  }

  /**
   * A foreign key that does not hold the parent's business key leads to a hub of what it holds, to
   * which the parent is linked too. So no load has to look a row up.
   */
  End endOf(Relationship key) {
    Mapping parent = drawing.mapping(key.parent());
    List<Integer> referenced = Candidate.ids(key.referenced());
    boolean isMember = drawing.isMember(parent);
    if (isMember && isSameSet(parent.keys().get(0), referenced)) {
      return new End(drawing.hub(parent.target()), key.columnsFor(parent.keys().get(0)));
    }
    for (Reference other : parent.references()) {
      if (other.foreignKey().isEmpty() && isSameSet(other.columns(), referenced)) {
        return new End(farHub(other), key.columnsFor(other.columns()));
      }
    }
    String source = key.parent().qualifiedName();
    String columns =
        key.referenced().stream().map(it -> it.name().replaceFirst("^_", "")).collect(joining("_"));
    Hub hub =
        drawing.addHub(
            columns.startsWith(parent.name() + "_") ? columns : parent.name() + "_" + columns,
            key.referenced(),
            source,
            "a foreign key of "
                + key.table().name()
                + " refers to these columns, which are not the business key");
    if (isMember) {
      Hub own = drawing.hub(parent.target());
      Link sameAs =
          drawing.addLink(
              own.name() + "_" + hub.name(),
              List.of(own.table(), hub.table()),
              List.of(own.name(), hub.name()),
              source,
              "same-as: both keys name one row");
      refer(key.parent(), sameAs, "", referenced);
    }
    return new End(hub, key.columnsFor(referenced));
  }

  /** Adds a link for each of a hub's foreign keys that has none yet. */
  void addFor(Candidate table) {
    Relation source = table.table();
    for (Relationship key : table.foreignKeys()) {
      End end = endOf(key);
      boolean isKnown =
          drawing.mapping(source).references().stream()
              .anyMatch(it -> it.columns().equals(end.columns()) && farHub(it).equals(end.hub()));
      if (!isKnown) {
        add(table, key, end);
      }
    }
  }

  /** The link that a many-to-many table is. */
  Link addManyToMany(Identified table, String name, List<End> ends) {
    List<Relationship> keys = table.identity().parents();
    List<String> roles = new ArrayList<>();
    for (End end : ends) {
      boolean isOnly = ends.stream().filter(it -> it.hub().equals(end.hub())).count() == 1;
      roles.add(isOnly ? end.hub().name() : role(keys.get(roles.size())));
    }
    List<Long> hubs = ends.stream().map(it -> it.hub().table()).toList();
    return drawing.addLink(name, hubs, roles, table.source(), table.identity().reason());
  }

  /** The name that the option gives the link of these columns. */
  static @Nullable String wishedName(Candidate table, List<Attribute> columns) {
    return table.wishes(Wish.Topic.LINK_NAMES).stream()
        .filter(it -> isSameSet(table.columns(it), columns))
        .map(it -> it.name().replaceFirst("^link_(?=.)", ""))
        .findFirst()
        .orElse(null);
  }

  private void add(Candidate table, Relationship key, End end) {
    Relation source = table.table();
    Hub own = drawing.hub(drawing.mapping(source).target());
    boolean isOnly =
        table.foreignKeys().stream().filter(it -> it.parent().id() == key.parent().id()).count()
            == 1;
    boolean isSelf = own.equals(end.hub());
    String usual = own.name() + "_" + end.hub().name() + (isOnly ? "" : "_" + role(key));
    String name = Objects.requireNonNullElse(wishedName(table, key.columns()), usual);
    String reason =
        "foreign key "
            + Candidate.names(key.columns())
            + " to "
            + (isSelf ? "the same hub" : key.parent().name())
            + (isOnly ? "" : ", in the role " + role(key));
    List<Long> hubs = List.of(own.table(), end.hub().table());
    Link link = shared.get(List.of(hubs, name));
    long first = link == null ? 0 : link.table();
    if (link == null
        || drawing.mapping(source).references().stream().anyMatch(it -> it.link() == first)) {
      List<String> roles =
          List.of(own.name(), isSelf ? otherEnd(own, role(key)) : end.hub().name());
      link = drawing.addLink(name, hubs, roles, source.qualifiedName(), reason);
      shared.put(List.of(hubs, name), link);
    }
    refer(source, link, key.name(), end.columns());
  }

  private void refer(Relation source, Link link, String foreignKey, List<Integer> columns) {
    Mapping mapping = drawing.mapping(source);
    String hub = drawing.hub(mapping.target()).name();
    // A merged hub's tables end their names with what tells them apart.
    String own = mapping.name().startsWith(hub) ? mapping.name().substring(hub.length()) : "";
    String stem = drawing.names().stem(link.name() + own, Names.TRACKED);
    long tracking =
        drawing.add(
            drawing.make().tracking(stem, drawing.table(link.table()), List.of()),
            source.qualifiedName(),
            "when each relationship came and went");
    List<Reference> references = new ArrayList<>(mapping.references());
    references.add(new Reference(stem, foreignKey, columns, link.table(), tracking));
    drawing.put(mapping.withReferences(references));
  }

  private static String otherEnd(Hub own, String role) {
    return role.equals(own.name()) ? "parent_" + role : role;
  }

  private Hub farHub(Reference reference) {
    return drawing.hub(drawing.link(reference.link()).hubs().get(1));
  }

  /** The name of the first column that differs from the parent's, without a word such as id. */
  private static String role(Relationship key) {
    List<Attribute> own = new ArrayList<>(key.columns());
    own.removeIf(
        column -> key.referenced().stream().anyMatch(it -> it.name().equals(column.name())));
    String name = (own.isEmpty() ? key.columns() : own).get(0).name();
    return name.replaceFirst("(?<=.)(_(id|key|code|no|fk)|Id)$", "");
  }

  private static <T> boolean isSameSet(List<T> one, List<T> other) {
    return Set.copyOf(one).equals(Set.copyOf(other));
  }
}
