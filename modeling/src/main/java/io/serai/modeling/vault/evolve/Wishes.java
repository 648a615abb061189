package io.serai.modeling.vault.evolve;

import static java.util.Objects.requireNonNullElse;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.catalog.vault.Vault;
import io.serai.modeling.vault.propose.Overrides;
import io.serai.modeling.vault.propose.Wish;
import io.serai.modeling.vault.propose.Wish.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A vault's options name tables and columns, and so must follow their renames. */
record Wishes(Catalog before, Catalog after, Vault vault) {
  Overrides follow() {
    Overrides overrides = Overrides.parse(vault.options());
    List<Relation> tables =
        vault.from().stream()
            .flatMap(schema -> Stream.ofNullable(before.schema(schema)))
            .flatMap(schema -> schema.relations().stream())
            .filter(it -> !(it instanceof View))
            .toList();
    Stream<Wish> followed =
        overrides.wishes().stream()
            .flatMap(wish -> follow(wish, tables.stream().filter(wish::concerns).toList()));
    Stream<Wish> merges = tables.stream().flatMap(it -> keepMerged(it, overrides.wishes()));
    return new Overrides(overrides.hashing(), Stream.concat(followed, merges).distinct().toList());
  }

  /** A wish for a table or a column that has gone waits for another of that name. */
  private Stream<Wish> follow(Wish wish, List<Relation> tables) {
    if (tables.stream().noneMatch(it -> moves(wish, it))) {
      return Stream.of(wish);
    }
    // What takes the name of an excluded column is as likely to be a secret.
    if (wish.topic() == Topic.EXCLUDE_COLUMNS) {
      return Stream.concat(
          Stream.of(wish),
          tables.stream().filter(it -> moves(wish, it)).map(it -> moved(wish, it, it.schema())));
    }
    return tables.stream()
        .map(it -> moved(wish, it, tables.size() == 1 ? wish.schema() : it.schema()));
  }

  private boolean moves(Wish wish, Relation table) {
    Wish moved = moved(wish, table, wish.schema());
    return !moved.columns().equals(wish.columns())
        || (!wish.table().isEmpty() && !moved.table().equals(wish.table()));
  }

  private Wish moved(Wish wish, Relation was, String schema) {
    Relation is = requireNonNullElse(after.relation(was.id()), was);
    List<String> columns = new ArrayList<>();
    for (String name : wish.columns()) {
      Attribute old = was.named(name);
      Attribute column = old == null ? null : is.numbered(old.number());
      columns.add(column == null ? name : column.name());
    }
    return new Wish(wish.topic(), schema, is.name(), columns, wish.name());
  }

  /** A table is merged into a wished hub by its name alone, so a rename must say so outright. */
  private Stream<Wish> keepMerged(Relation was, List<Wish> wishes) {
    Relation is = requireNonNullElse(after.relation(was.id()), was);
    List<Wish> hubs = wishes.stream().filter(it -> it.topic() == Topic.HUBS).toList();
    boolean isImplied =
        !is.name().equals(was.name())
            && hubs.stream().noneMatch(it -> it.concerns(was))
            && hubs.stream()
                .anyMatch(it -> List.of(was.name(), "hub_" + was.name()).contains(it.name()));
    return isImplied
        ? Stream.of(new Wish(Topic.HUBS, is.schema(), is.name(), List.of(), was.name()))
        : Stream.empty();
  }
}
