package io.serai.catalog.repository;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.RepositoryTable;
import io.serai.core.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The repository's tables that describe the catalog. Each is a bag, and has a second table, with
 * the next id, in which each row that it has ever had stands with the time for which it held.
 */
@SuppressWarnings("ImmutableEnumChecker") // A ledger is immutable, but does not say so.
public enum Topic {
  ENTITY(-10, "table_name schema_name kind source? comment? definition? table_id"),
  ATTRIBUTE(
      -12,
      "table_name column_name position data_type nullable is_key comment? table_id column_number"),
  RELATIONSHIP(
      -14, "name table_name columns referenced_table referenced_columns cardinality optional"),
  BUSINESS_RULE(-16, "table_name column_name? name? kind rule enforced_by comment?"),
  PHYSICAL_TABLE(-18, "table_name kind stored primary_key? state comment? table_id"),
  PHYSICAL_COLUMN(
      -20,
      "table_name column_name position data_type nullable stored default_value? generated_as?"),
  PHYSICAL_INDEX(-22, "name table_name columns is_unique comment?"),
  DOMAIN(-24, "table_name column_name source? origin data_type lookup_table?"),
  DOMAIN_VALUE(-26, "table_name column_name value meaning? position source? origin"),
  SOURCE(-28, "name type keep paused comment?"),
  SOURCE_TABLE(-30, "source table_name local_id readable comment?"),
  SOURCE_COLUMN(-32, "source table_name column_name position data_type nullable comment?"),
  LINEAGE(
      -34,
      "source_table source_column? target_table target_column role direct whole_row target_kind"),
  COLUMN_MAP(-36, "source_table source_column? target_table target_column kind resolution"),
  DOMAIN_MAP(
      -38,
      "source_table source_column source_value? target_table target_column target_value?"
          + " resolution? name?"),
  SUBJECT_AREA(-40, "name description?"),
  SUBJECT_AREA_TABLE(-42, "subject_area table_name"),
  OBJECT_COMMENT(-44, "kind name comment"),
  ETL_PROCESS(-60, "name kind type? process_id"),
  ETL_SOURCE(-62, "process_name kind name process_id"),
  ETL_TARGET(-64, "process_name kind name process_id"),
  VAULT(-130, "name sources convention algorithm version state problem? process_id"),
  VAULT_TABLE(-132, "vault table_name kind table_id"),
  VAULT_REFERENCE(-134, "vault table_name position column_name referenced_table"),
  STARTABLE(-136, "table_name fact_table? partition_columns? bucket_columns? table_id");

  private final Ledger<List<@Nullable Object>> current;
  private final Ledger<List<@Nullable Object>> history;

  /** Takes the names of the columns, with a question mark after each that may be NULL. */
  Topic(long id, String columns) {
    String name = name().toLowerCase(Locale.ROOT);
    this.current = ledger(id, name, columns);
    this.history = ledger(id - 1, name + "_history", columns + " valid_from valid_to?");
  }

  public static List<RepositoryTable> tables() {
    return Stream.of(values())
        .flatMap(it -> Stream.of(it.current.table(), it.history.table()))
        .toList();
  }

  public Ledger<List<@Nullable Object>> current() {
    return current;
  }

  /** Its rows have two more cells: since when they held, and until when if not until now. */
  public Ledger<List<@Nullable Object>> history() {
    return history;
  }

  /** A row, from its cells in their order. */
  public Line line(@Nullable Object... cells) {
    if (cells.length != current.table().columns().size()) {
      throw new IllegalArgumentException(this + " has no row of " + cells.length + " cells");
    }
    return new Line(this, Arrays.asList(cells));
  }

  /** A row of a topic. */
  public record Line(Topic topic, List<@Nullable Object> cells) {
    public @Nullable Object cell(String column) {
      return cells.get(topic.current.id(column) - 1);
    }

    /** Of a column that is never NULL. */
    public String text(String column) {
      return (String) requireNonNull(cell(column));
    }
  }

  private static Ledger<List<@Nullable Object>> ledger(long id, String table, String columns) {
    Ledger<List<@Nullable Object>> ledger = Ledger.named(id, table);
    for (String column : columns.split(" ", -1)) {
      int at = ledger.table().columns().size();
      String name = column.replace("?", "");
      ledger =
          column.endsWith("?")
              ? ledger.optional(name, typeOf(name), cells -> cells.get(at))
              : ledger.required(name, typeOf(name), cells -> requireNonNull(cells.get(at)));
    }
    return ledger.keyedBy();
  }

  /** A name has the same type in every table. */
  private static Type typeOf(String column) {
    return switch (column) {
      case "table_id", "process_id" -> Type.BIGINT;
      case "position", "column_number", "version" -> Type.INTEGER;
      case "valid_from", "valid_to" -> Type.TIMESTAMPTZ;
      case "nullable", "is_key", "optional", "stored", "is_unique", "paused", "readable" ->
          Type.BOOLEAN;
      case "direct", "whole_row" -> Type.BOOLEAN;
      default -> Type.TEXT;
    };
  }
}
