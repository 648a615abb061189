package io.serai.modeling.vault.load;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Link;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Satellite;
import io.serai.catalog.vault.Vault;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import io.serai.core.value.Value;
import io.serai.modeling.vault.hash.Hasher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A {@link Mapping} with all that it names looked up: how a source table's rows reach a vault. */
final class Feed {
  /** A column of the source, by its place among those that are read, and its type in the vault. */
  record Input(int place, Type type) {}

  /** A business key and its hub. */
  record End(Register hub, List<Input> key) {}

  /** A satellite's attributes that the source still has, in the order of its hashdiff. */
  record Attributes(VaultTable table, List<Integer> ids, List<Input> inputs) {}

  /** A {@link Reference}. */
  record Tie(End other, Register link, VaultTable tracking) {}

  final Vault vault;
  final Mapping mapping;
  final Relation source;
  final Register target;
  final VaultTable tracking;
  final List<End> ends = new ArrayList<>();
  final List<Input> subKey;
  final List<Attributes> satellites = new ArrayList<>();
  final List<Tie> ties = new ArrayList<>();

  private final List<Integer> read = new ArrayList<>();
  private final Selection selection;
  private final List<Type> types;
  private final int[] keyPlaces;
  private final Value recordSource;

  private Feed(Catalog catalog, Vault vault, Mapping mapping, LongFunction<Register> registers) {
    this.vault = vault;
    this.mapping = mapping;
    this.source = requireNonNull(catalog.relation(mapping.source()));
    this.recordSource = JavaValues.fromJava(source.qualifiedName());
    this.target = registers.apply(mapping.target());
    this.tracking = table(catalog, mapping.tracking());
    Link link = vault.link(mapping.target());
    for (int i = 0; i < mapping.keys().size(); i++) {
      Register hub = link == null ? target : registers.apply(link.hubs().get(i));
      ends.add(new End(hub, inputs(mapping.keys().get(i), hub.table().payload())));
    }
    this.keyPlaces = IntStream.range(0, read.size()).toArray();
    this.subKey = inputs(mapping.subKey(), tracking.payload());
    mapping.satellites().forEach(it -> satellites.add(attributes(it, table(catalog, it.table()))));
    for (Reference reference : mapping.references()) {
      Register hub = registers.apply(requireNonNull(vault.link(reference.link())).hubs().get(1));
      End other = new End(hub, inputs(reference.columns(), hub.table().payload()));
      ties.add(
          new Tie(other, registers.apply(reference.link()), table(catalog, reference.tracking())));
    }
    this.selection = Selection.of(read);
    this.types = read.stream().map(id -> source.column(id).type()).toList();
  }

  /** One for each table that loads the vault and can be read. They share hubs and links. */
  static List<Feed> allOf(Catalog catalog, Vault vault) {
    Collisions collisions = new Collisions(vault, table(catalog, vault.collisions()));
    Map<Long, Register> registers = new HashMap<>();
    LongFunction<Register> register =
        id -> registers.computeIfAbsent(id, it -> new Register(table(catalog, it), collisions));
    return vault.mappings().stream()
        .filter(it -> it.state() != Mapping.State.RETIRED)
        .filter(
            it ->
                !(catalog.relation(it.source()) instanceof MirroredTable mirror
                    && mirror.unreadable() != null))
        .map(it -> new Feed(catalog, vault, it, register))
        .toList();
  }

  static Column[] fit(Batch rows, List<Input> inputs, boolean lenient) {
    Column[] columns = new Column[inputs.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = Fitting.fit(rows.column(inputs.get(i).place()), inputs.get(i).type(), lenient);
    }
    return columns;
  }

  /** The columns of the source that it reads. */
  Selection selection() {
    return selection;
  }

  int sourceId(Input input) {
    return read.get(input.place());
  }

  boolean feedsLink() {
    return target.table().role() == VaultTable.Role.LINK;
  }

  List<VaultTable> trackingTables() {
    return Stream.concat(Stream.of(tracking), ties.stream().map(Tie::tracking)).toList();
  }

  Slices slices(Consumer<Batch> consumer) {
    return new Slices(types, keyPlaces, mapping.unique(), consumer);
  }

  Writer writer(Destination destination) {
    return new Writer(destination, vault.hashing(), recordSource);
  }

  private static VaultTable table(Catalog catalog, long id) {
    return (VaultTable) requireNonNull(catalog.relation(id));
  }

  private Attributes attributes(Satellite satellite, VaultTable table) {
    List<Satellite.Field> fields =
        Hasher.inHashdiffOrder(
            vault.hashing(), satellite.fields(), it -> table.column(it.column()).name());
    List<Integer> ids = fields.stream().map(Satellite.Field::column).toList();
    List<Integer> sourceIds = fields.stream().map(Satellite.Field::source).toList();
    return new Attributes(table, ids, inputs(sourceIds, ids.stream().map(table::column).toList()));
  }

  private List<Input> inputs(List<Integer> sourceIds, List<Attribute> columns) {
    List<Input> inputs = new ArrayList<>();
    for (int id : sourceIds) {
      if (!read.contains(id)) {
        read.add(id);
      }
      inputs.add(new Input(read.indexOf(id), columns.get(inputs.size()).type()));
    }
    return inputs;
  }
}
