package io.serai.modeling.vault.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.catalog.Catalog;
import io.serai.catalog.vault.Blueprint;
import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.modeling.vault.Proposals;
import io.serai.modeling.vault.export.sheet.SheetWriter;
import io.serai.sql.syntax.VaultStatement.Export;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.CopyOutput;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.statement.Listing;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** EXPORT VAULT: one file, as a value or as a stream. The server writes none itself. */
record ExportVault(Proposals proposals) implements Handler<Export> {
  private static final int TEXT_LENGTH = 1000;
  private static final int ROUTE_FILE_BYTES = 1 << 20;

  @Override
  public Description describe(Export export, Execution execution) {
    return new Description(List.of(), export.isStreamed() ? null : columns(export));
  }

  @Override
  public CommandTag run(Export export, Execution execution) {
    ExportOptions options = new ExportOptions(export.options(), knownOptions(export.format()));
    Catalog catalog = catalog(export, execution);
    Blueprint blueprint = new Blueprint(catalog.vaults().require(export.name().text()), catalog);
    String vault = export.name().text();
    int length = options.number("text_length", Integer.MAX_VALUE, TEXT_LENGTH);
    Object file =
        switch (export.format()) {
          case POSTGRES -> Ddl.of(blueprint, new PostgresDialect(), options.schema(vault));
          case ORACLE -> Ddl.of(blueprint, new OracleDialect(length), options.schema(""));
          case TERADATA -> Ddl.of(blueprint, new TeradataDialect(length), options.schema(""));
          case ROUTES -> routes(blueprint, options, execution);
          case MAPPING -> SheetWriter.write(blueprint, catalog);
        };
    if (export.isStreamed()) {
      stream(file, execution);
      return ExportFeature.COPIED;
    }
    Listing.send(columns(export), out -> out.add(file), execution.sink());
    return CommandTag.of("EXPORT");
  }

  private static String routes(Blueprint blueprint, ExportOptions options, Execution execution) {
    String yaml = Routes.of(blueprint, options);
    if (yaml.getBytes(UTF_8).length > ROUTE_FILE_BYTES) {
      execution.warn(
          SqlState.WARNING,
          "the routes take more than the 1 MB that the routes folder allows a file");
    }
    return yaml;
  }

  /** One that has the vault, if only as a proposal. */
  private Catalog catalog(Export export, Execution execution) {
    if (export.proposal() == null) {
      return execution.catalog();
    }
    String name = export.name().text();
    // A trial, so that a name which is taken is refused before any wait.
    execution.catalog().withSchema(name);
    // The catalog may gain tables while the proposal waits for a first load.
    AtomicLong ids = new AtomicLong(Integer.MAX_VALUE + execution.catalog().nextId());
    return proposals
        .of(export.proposal(), execution, ids::getAndIncrement)
        .addTo(execution.catalog().withSchema(name));
  }

  private static List<String> knownOptions(Export.Format format) {
    return switch (format) {
      case POSTGRES -> List.of("schema");
      case ORACLE, TERADATA -> List.of("schema", "text_length");
      case ROUTES -> Routes.OPTIONS;
      case MAPPING -> List.of();
    };
  }

  private static List<ResultColumn> columns(Export export) {
    return List.of(
        new ResultColumn(
            "file", export.format() == Export.Format.MAPPING ? Type.BYTEA : Type.TEXT));
  }

  private static void stream(Object file, Execution execution) {
    byte[] bytes = file instanceof byte[] binary ? binary : file.toString().getBytes(UTF_8);
    CopyOutput out = execution.sink().copyOut(file instanceof byte[], 1);
    Heap row = out.beginRow();
    int start = row.allocate(bytes.length);
    System.arraycopy(bytes, 0, row.bytes(), start, bytes.length);
    out.endRow();
    out.finish();
  }
}
