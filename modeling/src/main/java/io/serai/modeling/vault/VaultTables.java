package io.serai.modeling.vault;

import static io.serai.catalog.VaultTable.FIRST_PAYLOAD;
import static io.serai.catalog.VaultTable.HASHDIFF;
import static io.serai.catalog.VaultTable.HASH_KEY;
import static io.serai.catalog.VaultTable.IS_DELETED;
import static io.serai.catalog.VaultTable.LOAD_TS;
import static io.serai.catalog.VaultTable.RECORD_SOURCE;

import io.serai.catalog.Attribute;
import io.serai.catalog.IndexNames;
import io.serai.catalog.VaultTable;
import io.serai.catalog.VaultTable.Role;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * Makes each kind of table for one vault. A payload gives names and types. Its columns get the ids
 * from {@link VaultTable#FIRST_PAYLOAD} on, and other names where theirs are taken.
 */
public record VaultTables(String vault, LongSupplier ids) {
  private static final Attribute LOADED = own(LOAD_TS, "load_ts", Type.TIMESTAMPTZ);
  private static final Attribute ORIGIN = own(RECORD_SOURCE, "record_source", Type.TEXT);

  public VaultTable hub(String stem, List<Attribute> businessKeys) {
    return keyed("hub_", stem, Role.HUB, businessKeys);
  }

  /** Takes what each end is called, which is its column's name without {@code _hk}. */
  public VaultTable link(String stem, List<String> ends) {
    return keyed("link_", stem, Role.LINK, ends.stream().map(VaultTables::hashKey).toList());
  }

  public VaultTable satellite(
      String name, VaultTable owner, List<Attribute> subKey, List<Attribute> attributes) {
    List<Attribute> columns = start(owner, subKey);
    columns.add(own(HASHDIFF, "hashdiff", Type.TEXT));
    columns.addAll(payload(attributes, FIRST_PAYLOAD + subKey.size()));
    columns.add(ORIGIN);
    Role role = owner.role() == Role.LINK ? Role.LINK_SATELLITE : Role.SATELLITE;
    return table(name, role, columns, List.of());
  }

  public VaultTable tracking(String stem, VaultTable owner, List<Attribute> subKey) {
    List<Attribute> columns = start(owner, subKey);
    columns.addAll(List.of(own(IS_DELETED, "is_deleted", Type.BOOLEAN), ORIGIN));
    return table("tsat_" + stem, Role.TRACKING_SATELLITE, columns, List.of());
  }

  /** A row for each member of a hub or link whose plain hash another had already. */
  public VaultTable collisions() {
    List<Attribute> columns =
        List.of(
            own(FIRST_PAYLOAD, "table_name", Type.TEXT),
            own(FIRST_PAYLOAD + 1, "plain_hk", Type.TEXT),
            own(HASH_KEY, "salted_hk", Type.TEXT),
            own(FIRST_PAYLOAD + 2, "salt", Type.TEXT),
            Attribute.of(FIRST_PAYLOAD + 3, "business_key", Type.TEXT),
            Attribute.of(FIRST_PAYLOAD + 4, "other_key", Type.TEXT),
            own(FIRST_PAYLOAD + 5, "cause", Type.TEXT),
            LOADED,
            ORIGIN);
    return table("hash_collision", Role.COLLISIONS, columns, List.of());
  }

  private VaultTable keyed(String prefix, String stem, Role role, List<Attribute> payload) {
    List<Attribute> columns = new ArrayList<>(List.of(hashKey(stem)));
    columns.addAll(payload(payload, FIRST_PAYLOAD));
    columns.addAll(List.of(LOADED, ORIGIN));
    return table(prefix + stem, role, columns, List.of(HASH_KEY));
  }

  private static List<Attribute> start(VaultTable owner, List<Attribute> subKey) {
    List<Attribute> columns = new ArrayList<>(List.of(owner.column(HASH_KEY)));
    columns.addAll(payload(subKey, FIRST_PAYLOAD));
    columns.add(LOADED);
    return columns;
  }

  private static List<Attribute> payload(List<Attribute> like, int firstId) {
    return IntStream.range(0, like.size())
        .mapToObj(i -> Attribute.of(firstId + i, like.get(i).name(), like.get(i).type()))
        .toList();
  }

  private VaultTable table(String name, Role role, List<Attribute> columns, List<Integer> key) {
    ColumnNames names =
        new ColumnNames(
            columns.stream().filter(it -> it.id() < FIRST_PAYLOAD).map(Attribute::name).toList(),
            columns.stream().map(Attribute::name).toList());
    List<Attribute> placed = new ArrayList<>();
    for (Attribute column : columns) {
      String free = column.id() < FIRST_PAYLOAD ? column.name() : names.take(column.name());
      placed.add(column.withName(free).withNumber(placed.size() + 1));
    }
    return new VaultTable(ids.getAsLong(), vault, name, placed, key, role);
  }

  private static Attribute hashKey(String stem) {
    return own(HASH_KEY, IndexNames.spell(stem, "", "hk"), Type.TEXT);
  }

  private static Attribute own(int id, String name, Type type) {
    return Attribute.of(id, name, type).withNotNull(true);
  }
}
