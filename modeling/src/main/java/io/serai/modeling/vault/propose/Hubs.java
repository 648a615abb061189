package io.serai.modeling.vault.propose;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.vault.Hub;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Names and makes the hubs of tables. Tables to which the option {@code hubs} gives one name share
 * one.
 */
final class Hubs {
  private static final List<Kind> WHOLE_NUMBERS =
      List.of(Kind.SMALLINT, Kind.INTEGER, Kind.BIGINT, Kind.NUMERIC);

  private final Drawing drawing;
  private final Map<String, Long> namesakes;

  /** A table, its key, and where it goes. */
  record Member(Candidate table, Identity identity, long hub, String stem) {}

  /** Takes all the tables of the vault. */
  Hubs(Drawing drawing, Collection<Candidate> all) {
    this.drawing = drawing;
    this.namesakes =
        all.stream().collect(groupingBy(it -> it.table().name(), Collectors.counting()));
  }

  /** A table's name, after its source's if another source has one of that name. */
  String defaultName(Relation table) {
    return namesakes.getOrDefault(table.name(), 0L) > 1
        ? table.schema() + "_" + table.name()
        : table.name();
  }

  List<Member> add(List<Identified> tables) {
    Set<String> wished =
        tables.stream().map(Hubs::wishedName).filter(Objects::nonNull).collect(toSet());
    Map<Object, List<Identified>> groups = new LinkedHashMap<>();
    Map<Object, String> names = new HashMap<>();
    for (Identified one : tables) {
      Relation table = one.table().table();
      String name =
          Objects.requireNonNullElse(
              wishedName(one), wished.contains(table.name()) ? table.name() : defaultName(table));
      Object group = wished.contains(name) ? name : table.id();
      groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(one);
      names.put(group, name);
    }
    List<Member> members = new ArrayList<>();
    groups.forEach((group, its) -> members.addAll(share(requireNonNull(names.get(group)), its)));
    return members;
  }

  private List<Member> share(String name, List<Identified> tables) {
    Identified first = tables.get(0);
    List<Attribute> keys =
        new ArrayList<>(first.identity().key().stream().map(first.table()::renamed).toList());
    for (Identified other : tables) {
      List<Attribute> key = other.identity().key();
      if (key.size() != keys.size()) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error(
                "cannot merge \"%s\" and \"%s\" into hub \"%s\""
                    .formatted(first.source(), other.source(), name))
            .detail(
                "Their keys are %s and %s.".formatted(Candidate.names(keys), Candidate.names(key)))
            .hint("Give them keys of as many columns with the option business_keys.");
      }
      for (int i = 0; i < key.size(); i++) {
        keys.set(i, keys.get(i).withType(holding(keys.get(i).type(), key.get(i).type())));
      }
    }
    String sources = tables.stream().map(Identified::source).collect(joining(", "));
    String reason =
        tables.size() == 1
            ? first.identity().reason()
            : "the option hubs merges these tables' keys";
    Hub hub = drawing.addHub(name, keys, sources, reason);
    return tables.stream()
        .map(it -> new Member(it.table(), it.identity(), hub.table(), stem(hub, it, tables)))
        .toList();
  }

  /** Each source of a merged hub has satellites and views of its own. */
  private static String stem(Hub hub, Identified one, List<Identified> all) {
    Relation table = one.table().table();
    boolean isAloneThere =
        all.stream().filter(it -> it.table().table().schema().equals(table.schema())).count() == 1;
    return all.size() == 1
        ? hub.name()
        : hub.name() + "_" + (isAloneThere ? table.schema() : table.name());
  }

  /** A type that holds the values of both without loss. */
  private static Type holding(Type one, Type other) {
    if (one.equals(other)) {
      return one;
    }
    if (WHOLE_NUMBERS.contains(one.kind()) && WHOLE_NUMBERS.contains(other.kind())) {
      return Type.of(
          WHOLE_NUMBERS.get(
              Math.max(WHOLE_NUMBERS.indexOf(one.kind()), WHOLE_NUMBERS.indexOf(other.kind()))));
    }
    return Type.TEXT;
  }

  private static @Nullable String wishedName(Identified one) {
    Wish wish = one.table().wish(Wish.Topic.HUBS);
    return wish == null ? null : wish.name().replaceFirst("^hub_(?=.)", "");
  }
}
