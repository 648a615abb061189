package io.serai.modeling.vault.evolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Amendment.Operator;
import io.serai.catalog.vault.Hub;
import io.serai.catalog.vault.Link;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Satellite;
import io.serai.core.value.Value;
import io.serai.sql.evolution.RenamedLabels;
import io.serai.warehouse.evolution.TableFollower.Occasion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries the proposed model over to the stored tables that it continues, and makes the others. */
final class Carriage {
  private final Model stored;
  private final Model proposed;
  private final Succession succession;
  private final Journal journal;
  private final Occasion occasion;
  private final RenamedLabels labels;
  private final Map<Long, Long> ids = new HashMap<>();
  private final List<VaultTable> made = new ArrayList<>();

  /** By the ids of the stored tables. */
  private final Map<Long, Reshaping> reshapings = new LinkedHashMap<>();

  Carriage(LevelRule.Scene scene, Occasion occasion) {
    this.stored = scene.stored();
    this.proposed = scene.proposed();
    this.succession = scene.succession();
    this.journal = scene.journal();
    this.occasion = occasion;
    this.labels = new RenamedLabels(occasion.changes());
    proposed.tables().values().forEach(this::place);
  }

  List<VaultTable> made() {
    return made;
  }

  Collection<Reshaping> reshapings() {
    return reshapings.values();
  }

  List<Hub> hubs() {
    return proposed.vault().hubs().stream().map(it -> new Hub(id(it.table()), it.name())).toList();
  }

  List<Link> links() {
    return proposed.vault().links().stream()
        .map(it -> new Link(id(it.table()), it.name(), Lists.transform(it.hubs(), this::id)))
        .toList();
  }

  /** The proposed mapping on the stored tables, once their columns have followed. */
  Mapping carry(Level level) {
    Mapping mapping = requireNonNull(level.proposed());
    proposed.ownKeys(mapping).forEach(key -> carry(level, key));
    List<Satellite> satellites = new ArrayList<>();
    if (level.goesOn()) {
      requireNonNull(level.stored()).satellites().forEach(it -> satellites.add(carry(level, it)));
    }
    mapping.satellites().stream()
        .filter(it -> succession.predecessor(it.table()) == null)
        .forEach(it -> satellites.add(start(level, it)));
    List<Reference> references =
        mapping.references().stream()
            .map(
                it ->
                    new Reference(
                        it.name(), it.foreignKey(), it.columns(), id(it.link()), id(it.tracking())))
            .toList();
    return new Mapping(
        mapping.source(),
        mapping.name(),
        id(mapping.target()),
        mapping.keys(),
        mapping.subKey(),
        mapping.unique(),
        id(mapping.tracking()),
        satellites,
        references,
        mapping.state());
  }

  private void place(VaultTable table) {
    Long old = succession.predecessor(table.id());
    long id = old == null ? occasion.newIds().getAsLong() : old;
    ids.put(table.id(), id);
    if (old == null) {
      made.add(
          new VaultTable(
              id, table.schema(), table.name(), table.columns(), table.key(), table.role()));
      return;
    }
    Reshaping reshaping = reshape(id, table.name());
    // Only a satellite's columns come and go.
    if (table.columns().stream().noneMatch(it -> it.id() == VaultTable.HASHDIFF)) {
      table.columns().forEach(it -> reshaping.rename(it.number(), it.name()));
    }
  }

  private Reshaping reshape(long table, String name) {
    return reshapings.computeIfAbsent(
        table, id -> new Reshaping(stored.table(id), name, stored.vault().version()));
  }

  private void carry(Level level, Model.OwnKey key) {
    Reshaping hub = reshapings.get(id(key.hub()));
    List<Attribute> columns = proposed.table(key.hub()).payload();
    for (int i = 0; hub != null && i < columns.size(); i++) {
      Attribute column = columns.get(i);
      follow(level, hub, hub.column(column.number()), column, key.columns().get(i));
    }
  }

  /**
   * A satellite that is not proposed any more stays in the mapping, for the sake of its history.
   */
  private Satellite carry(Level level, Satellite old) {
    Mapping mapping = requireNonNull(level.proposed());
    Satellite next =
        mapping.satellites().stream()
            .filter(it -> id(it.table()) == old.table())
            .findAny()
            .orElse(null);
    Reshaping table =
        reshape(
            old.table(),
            Succession.renamed(stored.name(old.table()), requireNonNull(level.stored()), mapping));
    VaultTable like = proposed.table(next == null ? mapping.tracking() : next.table());
    int identity = 1 + mapping.subKey().size();
    like.columns().subList(0, identity).forEach(it -> table.rename(it.number(), it.name()));
    Set<Integer> bound = old.fields().stream().map(Satellite.Field::column).collect(toSet());
    table.stored().payload().stream()
        .skip(mapping.subKey().size())
        .filter(it -> !bound.contains(it.id()))
        .forEach(it -> table.retire(it.number()));
    List<Satellite.Field> left = new ArrayList<>(old.fields());
    List<Satellite.Field> fields = new ArrayList<>();
    for (Satellite.Field field : next == null ? List.<Satellite.Field>of() : next.fields()) {
      Attribute column = like.column(field.column());
      Satellite.Field was =
          left.stream()
              .filter(
                  it ->
                      level.isSameTable()
                          ? Attribute.numberOf(it.source()) == Attribute.numberOf(field.source())
                          : table.stored().column(it.column()).name().equals(column.name()))
              .findAny()
              .orElse(null);
      left.remove(was);
      Attribute own = was == null ? null : table.stored().column(was.column());
      follow(level, table, own, column, field.source());
      int number = own == null ? table.width() : own.number();
      table.rename(number, column.name());
      fields.add(new Satellite.Field(field.source(), table.column(number).id()));
    }
    left.forEach(it -> follow(level, table, table.stored().column(it.column()), null, it.source()));
    return new Satellite(old.table(), fields);
  }

  private Satellite start(Level level, Satellite satellite) {
    if (level.goesOn()) {
      String detail = proposed.name(satellite.table()) + " is added";
      journal.note(Operator.ADD_ATTRIBUTE, level, null, detail, List.of());
    }
    return new Satellite(id(satellite.table()), satellite.fields());
  }

  private void follow(
      Level level,
      Reshaping table,
      @Nullable Attribute old,
      @Nullable Attribute next,
      int sourceId) {
    int number = Attribute.numberOf(sourceId);
    Relation before = level.was();
    Relation after = requireNonNull(level.is());
    Attribute was = before != null && level.staysIn() ? before.numbered(number) : null;
    Attribute is = next == null ? null : after.numbered(number);
    Value fill = level.staysIn() && was == null ? fill(after, number) : null;
    AttributeChange change = new AttributeChange(table, old, next, was, is, fill, labels);
    for (AttributeRule rule : AttributeRule.ALL) {
      String detail = rule.apply(change);
      if (detail != null) {
        Attribute subject = is == null ? was : is;
        journal.archive(table.stored());
        journal.note(
            rule.operator(),
            level,
            subject == null ? null : subject.name(),
            detail,
            List.of(table.stored().id()));
        return;
      }
    }
  }

  private @Nullable Value fill(Relation table, int number) {
    return occasion.changes().stream()
        .filter(it -> it.table() == table.id())
        .flatMap(it -> Stream.ofNullable(it.fill().get(number)))
        .findFirst()
        .orElse(null);
  }

  private long id(long proposedTable) {
    return requireNonNull(ids.get(proposedTable));
  }
}
