package io.serai.modeling.vault.evolve;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.IndexNames;
import io.serai.catalog.Relation;
import io.serai.catalog.Subject;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Amendment;
import io.serai.catalog.vault.Amendment.Operator;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import io.serai.warehouse.changes.Consequence;
import io.serai.warehouse.evolution.TableFollower.Occasion;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one transaction does to a vault, and the copies that keep the version before it. */
final class Journal {
  /** The catalog is written whole at each change, and the repository has every one. */
  private static final int LONGEST_HISTORY = 1_000;

  private final Vault vault;
  private final Occasion occasion;
  private final Catalog catalog;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Long, ArchivedTable> copies = new LinkedHashMap<>();

  private record Entry(Operator operator, Subject subject, String detail, List<Long> tables) {}

  Journal(Vault vault, Occasion occasion) {
    this.vault = vault;
    this.occasion = occasion;
    this.catalog = occasion.catalog();
  }

  /** Takes the stored tables whose copies, if they get any, are put down to this. */
  void note(
      Operator operator, Level level, @Nullable String column, String detail, List<Long> tables) {
    Relation table = level.table();
    Mapping stored = level.stored();
    Subject subject =
        table == null
            ? new Subject(requireNonNull(stored).source(), stored.name(), null)
            : new Subject(table.id(), table.qualifiedName(), column);
    entries.add(new Entry(operator, subject, detail, tables));
  }

  /** Names a copy of the table as it is stored, such as {@code archive.sat_customer_v3}. */
  ArchivedTable archive(VaultTable table) {
    if (!copies.containsKey(table.id())) {
      copies.put(table.id(), copyOf(table));
    }
    return requireNonNull(copies.get(table.id()));
  }

  @Nullable ArchivedTable copy(long table) {
    return copies.get(table);
  }

  int version() {
    return vault.version() + (entries.isEmpty() ? 0 : 1);
  }

  Catalog addCopiesTo(Catalog next) {
    return copies.isEmpty()
        ? next
        : next.withSchemaIfMissing(ArchivedTable.SCHEMA).withRelations(copies.values());
  }

  List<Amendment> history() {
    List<Amendment> history = new ArrayList<>(vault.history());
    Instant time = occasion.at().truncatedTo(ChronoUnit.MICROS);
    for (Entry entry : entries) {
      List<String> archived =
          copies.values().stream()
              .filter(it -> entry.tables().contains(it.origin()) || isLeftTo(entry, it))
              .map(ArchivedTable::qualifiedName)
              .toList();
      String table = entry.subject().tableName();
      history.add(
          new Amendment(
              version(), time, change(), entry.operator(), table, entry.detail(), archived));
    }
    return history.subList(Math.max(0, history.size() - LONGEST_HISTORY), history.size());
  }

  List<Consequence> consequences() {
    return entries.stream()
        .map(
            it ->
                new Consequence(
                    vault.name(), it.operator().words(), it.detail(), List.of(it.subject())))
        .toList();
  }

  private boolean isLeftTo(Entry entry, ArchivedTable copy) {
    return entry.equals(entries.get(entries.size() - 1))
        && entries.stream().noneMatch(it -> it.tables().contains(copy.origin()));
  }

  private ArchivedTable copyOf(VaultTable table) {
    String version = "v" + vault.version();
    String name = IndexNames.spell(table.name(), "", version);
    if (isTaken(name)) {
      name = IndexNames.choose(vault.name(), table.name(), version, this::isTaken);
    }
    List<Attribute> columns =
        table.columns().stream()
            .map(it -> Attribute.of(it.id(), it.name(), it.type()).withNumber(it.number()))
            .toList();
    ArchivedTable.Cause cause =
        new ArchivedTable.Cause(
            ArchivedTable.Reason.VAULT_VERSION,
            table.qualifiedName(),
            null,
            change(),
            Instant.now().truncatedTo(ChronoUnit.MICROS));
    return new ArchivedTable(occasion.newIds().getAsLong(), name, columns, table.id(), cause);
  }

  private boolean isTaken(String name) {
    return catalog.resolve(ArchivedTable.SCHEMA, name) != null
        || copies.values().stream().anyMatch(it -> it.name().equals(name));
  }

  private long change() {
    return catalog.changeLog().nextId();
  }
}
