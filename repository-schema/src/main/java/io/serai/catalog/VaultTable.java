package io.serai.catalog;

import java.util.List;

/**
 * A stored table of a Data Vault, in the schema that bears the vault's name. Only the vault's
 * loader writes it, and only by inserting.
 */
public record VaultTable(
    long id, String schema, String name, List<Attribute> columns, List<Integer> key, Role role)
    implements Relation {
  /** The ids of the columns that the vault itself fills, in any table that has them. */
  public static final int HASH_KEY = 1;

  public static final int LOAD_TS = 2;
  public static final int RECORD_SOURCE = 3;
  public static final int HASHDIFF = 4;
  public static final int IS_DELETED = 5;

  /** The id of the first business key, end of a link, sub-key or attribute. The next is 11. */
  public static final int FIRST_PAYLOAD = 10;

  /** What a table is in its vault. */
  public enum Role {
    HUB,
    LINK,
    SATELLITE,
    LINK_SATELLITE,
    TRACKING_SATELLITE,
    COLLISIONS;

    /** Such as "link satellite". */
    public String noun() {
      return Json.spelling(this).replace('_', ' ');
    }
  }

  public VaultTable {
    columns = List.copyOf(columns);
    key = List.copyOf(key);
  }

  /** A hub's business keys, a link's ends, or a satellite's sub-key and then its attributes. */
  public List<Attribute> payload() {
    return columns.stream().filter(column -> column.id() >= FIRST_PAYLOAD).toList();
  }

  @Override
  public String kind() {
    return "table";
  }

  @Override
  public VaultTable withName(String newSchema, String newName) {
    return new VaultTable(id, newSchema, newName, columns, key, role);
  }

  public VaultTable withColumns(List<Attribute> others) {
    return new VaultTable(id, schema, name, others, key, role);
  }
}
