package io.serai.routes.mysql;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.serai.routes.mysql.Slots.Slot;
import io.serai.routes.mysql.column.Definition;
import io.serai.routes.mysql.ddl.Clause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One table through a run of statements. They tell which column became which; the catalog at their
 * end tells the types. Its row events are trusted only if the two agree and no value can have
 * changed unlogged.
 */
final class Lineage {
  private final String localId;
  private final @Nullable Shape origin;
  private final Set<String> names = new LinkedHashSet<>();
  private final Set<Clause> clauses = new HashSet<>();
  private final Secrets secrets = new Secrets();
  private final Map<Integer, String> inShadow = new HashMap<>();
  private final Set<Integer> redefined = new HashSet<>();
  private Slots slots;
  private int lastId;
  private @Nullable Shape outcome;

  /** A table that is not mirrored yet. */
  Lineage(String name) {
    this.localId = UUID.randomUUID().toString();
    this.origin = null;
    this.slots = new Slots(List.of());
    names.add(name);
  }

  Lineage(String localId, Shape origin) {
    this.localId = localId;
    this.origin = origin;
    this.slots = Slots.of(origin.fields());
    this.lastId = origin.past().lastId();
    names.addAll(origin.past().names());
    names.add(origin.name());
    inShadow.putAll(origin.past().inShadow());
    origin.fields().stream().filter(Field::excluded).forEach(field -> secrets.add(field.name()));
  }

  String localId() {
    return localId;
  }

  @Nullable Shape origin() {
    return origin;
  }

  /** The table at the end of the run; null if it is gone, or before {@link #settle}. */
  @Nullable Shape outcome() {
    return outcome;
  }

  Slots slots() {
    return slots;
  }

  Set<String> names() {
    return names;
  }

  /** Whether it has had a name of the other, or that of a tool's copy of it. */
  boolean mayContinue(Lineage other) {
    return names.stream()
        .anyMatch(
            own ->
                other.names.stream()
                    .anyMatch(it -> own.equals(it) || Selection.isShadowOf(own, it)));
  }

  /** Leaves out the other's excluded columns, under their names in a tool's copy too. */
  void inheritSecrets(Lineage other) {
    secrets.addAll(other.secrets);
    other.inShadow.forEach(
        (id, name) -> {
          if (other.wasExcluded(id)) {
            secrets.add(name);
          }
        });
  }

  void doubt() {
    clauses.add(Clause.General.REWRITE);
  }

  void alter(List<Clause> given, Selection selection) {
    clauses.addAll(given);
    secrets.follow(given, column -> selection.excludes(names, column));
    if (origin != null) {
      slots = slots.after(given, () -> ++lastId);
      slots.all().stream().filter(it -> it.definitions() > 0).forEach(it -> redefined.add(it.id()));
    }
  }

  /** A schema-change tool has begun a copy of it. */
  void beginShadow() {
    inShadow.clear();
  }

  void alterShadow(List<Clause> given) {
    Slots copy = shadowSlots().after(given, () -> 0);
    inShadow.clear();
    for (Slot slot : slots.all()) {
      String name =
          copy.all().stream()
              .filter(it -> it.id() == slot.id())
              .map(Slot::name)
              .findFirst()
              .orElse("");
      if (!name.equals(slot.name())) {
        inShadow.put(slot.id(), name);
      }
    }
  }

  /** The copy has taken its place, with all its rows. */
  void becomeShadow() {
    doubt();
    slots = shadowSlots();
    inShadow.clear();
  }

  /** Takes the table as the catalog has it at the end. */
  void settle(Shape found, Selection selection) {
    List<String> known = names.stream().filter(selection.choice()::excludesFrom).toList();
    if (found.fields().isEmpty() && origin != null) {
      outcome = at(found.name(), slots).with(requireNonNull(found.obstacle()));
      return;
    }
    // An excluded column that has vanished unexplained may be any of the new ones.
    boolean secretIsLost =
        slots.all().stream()
            .anyMatch(it -> wasExcluded(it.id()) && found.ids(List.of(it.name())).isEmpty());
    List<Field> fields = new ArrayList<>();
    for (Field field : found.fields()) {
      Optional<Slot> slot = slots.named(field.name());
      int id = slot.map(Slot::id).orElseGet(() -> ++lastId);
      boolean excluded =
          wasExcluded(id)
              || secrets.has(field.name())
              || selection.excludes(names, field.name())
              || (slot.isEmpty() && secretIsLost);
      fields.add(new Field(id, field.name(), field.definition(), excluded, field.comment()));
    }
    List<Integer> key = found.key().stream().map(place -> fields.get(place - 1).id()).toList();
    outcome =
        found.with(found.name(), fields, key, new Shape.Past(lastId, known, Map.copyOf(inShadow)));
  }

  /** The table at a point where it had this name and these columns. */
  Shape at(String name, Slots then) {
    if (origin == null) {
      Shape last = requireNonNull(outcome);
      return last.with(name, last.fields(), last.key(), last.past());
    }
    List<Field> fields = new ArrayList<>();
    for (Slot slot : then.all()) {
      Optional<Field> first = origin.field(slot.id());
      Optional<Field> last = outcome == null ? Optional.empty() : outcome.field(slot.id());
      boolean excluded = Streams.concat(first.stream(), last.stream()).anyMatch(Field::excluded);
      (slot.definitions() == 0 ? first : last.or(() -> first))
          .ifPresent(
              it ->
                  fields.add(
                      new Field(slot.id(), slot.name(), it.definition(), excluded, it.comment())));
    }
    List<Integer> key = then.ids().containsAll(origin.key()) ? origin.key() : List.of();
    return origin.with(name, fields, key, origin.past());
  }

  /** Whether its stored rows and its row events together give its rows at the end. */
  boolean keepsRows() {
    if (origin == null
        || clauses.contains(Clause.General.REWRITE)
        || clauses.containsAll(
            List.of(Clause.General.ADD_FOREIGN_KEY, Clause.General.DROP_FOREIGN_KEY))
        || !slots.ids().containsAll(redefined)) {
      return false;
    }
    Shape last = outcome;
    if (last == null) {
      return redefined.isEmpty();
    }
    return slots.ids().equals(Lists.transform(last.fields(), Field::id))
        && origin.mirroredKey().equals(last.mirroredKey())
        && origin.storage() == last.storage()
        && Objects.equals(origin.obstacle(), last.obstacle())
        && slots.all().stream().allMatch(it -> keepsValues(it, last.field(it.id()).orElseThrow()));
  }

  private boolean keepsValues(Slot slot, Field last) {
    Optional<Field> first = requireNonNull(origin).field(slot.id());
    Definition now = last.definition();
    return slot.definitions() <= 1
        && first
            .map(it -> now.keepsValuesOf(it.definition()))
            .orElseGet(() -> now.initial().isPresent());
  }

  private boolean wasExcluded(int id) {
    return origin != null && origin.field(id).filter(Field::excluded).isPresent();
  }

  /** A column that the copy lacks has an empty name there. */
  private Slots shadowSlots() {
    return new Slots(
        slots.all().stream()
            .map(
                it ->
                    new Slot(it.id(), inShadow.getOrDefault(it.id(), it.name()), it.definitions()))
            .filter(it -> !it.name().isEmpty())
            .toList());
  }
}
