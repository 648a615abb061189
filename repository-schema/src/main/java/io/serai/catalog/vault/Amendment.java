package io.serai.catalog.vault;

import java.time.Instant;
import java.util.List;
import java.util.Locale;

/**
 * One thing that a schema change did to a vault's model.
 *
 * @param version the model's version that it led to
 * @param change the first id that its transaction has in {@code repository.schema_change}
 * @param table the source table's qualified name at that time
 * @param archived the names under which the vault's tables were archived, as they were before it
 */
public record Amendment(
    int version,
    Instant time,
    long change,
    Operator operator,
    String table,
    String detail,
    List<String> archived) {
  /** The schema modification operators. A level is a table. */
  public enum Operator {
    ADD_LEVEL,
    DELETE_LEVEL,
    RENAME_LEVEL,
    ADD_ATTRIBUTE,
    DELETE_ATTRIBUTE,
    RENAME_ATTRIBUTE,
    NARROW_DOMAIN,
    WIDEN_DOMAIN,
    /** To a type that is neither within the old one nor around it. */
    CHANGE_DOMAIN,
    ADD_RELATIONSHIP,
    DELETE_RELATIONSHIP,
    CHANGE_CARDINALITY,
    CHANGE_GRANULARITY;

    /** Such as "add level". */
    public String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  public Amendment {
    archived = List.copyOf(archived);
  }
}
