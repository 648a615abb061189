package io.serai.catalog.repository;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.core.source.LoadAudit;
import io.serai.core.source.Rejection;
import io.serai.core.type.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The tables of the schema {@code repository} that every part writes; features declare more. Their
 * ids are fixed, and lie from -2 to -99, where the catalog's counter never comes.
 */
public final class Repository {
  public static final Ledger<SchemaChange> SCHEMA_CHANGE =
      Ledger.<SchemaChange>named(-2, "schema_change")
          .required("id", Type.BIGINT, SchemaChange::id)
          .required("changed_at", Type.TIMESTAMPTZ, SchemaChange::time)
          .optional("source", Type.TEXT, SchemaChange::source)
          .required("kind", Type.TEXT, change -> change.what().kind().name())
          .required("table_name", Type.TEXT, change -> change.what().table())
          .optional("column_name", Type.TEXT, change -> change.what().column())
          .optional("old_value", Type.TEXT, change -> change.what().oldValue())
          .optional("new_value", Type.TEXT, change -> change.what().newValue())
          .optional("statement", Type.TEXT, SchemaChange::statement)
          .optional("steps", Type.TEXT, SchemaChange::steps)
          .optional("schema_version", Type.BIGINT, SchemaChange::schemaVersion)
          .required("views", Type.JSONB, change -> json(change.views()))
          .optional("archive", Type.TEXT, SchemaChange::archive)
          .optional("resolves", Type.BIGINT, SchemaChange::resolves)
          .required("table_id", Type.BIGINT, change -> change.what().tableId())
          .optional("column_number", Type.INTEGER, change -> change.what().columnNumber());

  public static final Ledger<Entry<Rejection>> REJECTED_ROW =
      Repository.<Rejection>entries(-3, "rejected_row", "rejected_at")
          .required("origin", Type.TEXT, row -> row.what().origin())
          .optional("line", Type.BIGINT, row -> row.what().line())
          .optional("column_name", Type.TEXT, row -> row.what().column())
          .required("sqlstate", Type.TEXT, row -> row.what().state().code())
          .required("reason", Type.TEXT, row -> row.what().reason())
          .required("raw", Type.TEXT, row -> row.what().raw())
          .required("context", Type.TEXT, row -> row.what().context());

  public static final Ledger<Entry<LoadAudit>> LOAD_AUDIT =
      Repository.<LoadAudit>entries(-4, "load_audit", "finished_at")
          .required("origin", Type.TEXT, row -> row.what().origin())
          .required("started_at", Type.TIMESTAMPTZ, row -> row.what().startedAt())
          .required("rows_read", Type.BIGINT, row -> row.what().read())
          .required("rows_loaded", Type.BIGINT, row -> row.what().loaded())
          .required("rows_rejected", Type.BIGINT, row -> row.what().rejected())
          .optional("problem", Type.TEXT, row -> row.what().problem());

  /** Stored like the others, but no part of the catalog: no statement reads it. */
  public static final Ledger<SourceNote> SOURCE_NOTE =
      Ledger.<SourceNote>named(-5, "source_note")
          .required("key", Type.TEXT, SourceNote::key)
          .required("source_id", Type.BIGINT, SourceNote::source)
          .required("name", Type.TEXT, SourceNote::name)
          .required("value", Type.TEXT, SourceNote::value);

  private static final List<Ledger<?>> LEDGERS = List.of(SCHEMA_CHANGE, REJECTED_ROW, LOAD_AUDIT);

  private Repository() {}

  public static boolean isInstalledIn(Catalog catalog, List<RepositoryTable> more) {
    return missingFrom(catalog, more).isEmpty();
  }

  public static Catalog installedIn(Catalog catalog, List<RepositoryTable> more) {
    return catalog
        .withSchemaIfMissing(RepositoryTable.SCHEMA)
        .withRelations(missingFrom(catalog, more));
  }

  /** Whether a person may delete a table's rows. */
  public static boolean allowsDelete(Relation table) {
    return table.id() == REJECTED_ROW.table().id() || table.id() == LOAD_AUDIT.table().id();
  }

  /** Whether a person may correct a column. */
  public static boolean allowsUpdate(Relation table, String column) {
    return table.id() == REJECTED_ROW.table().id() && column.equals("raw");
  }

  private static <T> Ledger<Entry<T>> entries(long id, String name, String time) {
    return Ledger.<Entry<T>>named(id, name)
        .required("id", Type.BIGINT, Entry::id)
        .required(time, Type.TIMESTAMPTZ, Entry::time)
        .required("source", Type.TEXT, entry -> entry.table().schema())
        .required("table_name", Type.TEXT, entry -> entry.table().qualifiedName())
        .required("table_id", Type.BIGINT, entry -> entry.table().id());
  }

  private static List<RepositoryTable> missingFrom(Catalog catalog, List<RepositoryTable> more) {
    return Stream.concat(LEDGERS.stream().map(Ledger::table), more.stream())
        .filter(it -> catalog.relation(it.id()) == null)
        .toList();
  }

  private static String json(Map<String, String> fields) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    fields.forEach(object::put);
    return object.toString();
  }
}
