package io.serai.acceptance.ssb;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterators;
import io.serai.warehouse.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;

/**
 * The rows of the Star Schema Benchmark, the same for the same scale and seed. They are made as
 * they are read, so any scale takes little memory. Tables are made in the current schema.
 */
public record SsbData(double scale, long seed) {
  private static final int BLOCK = 256;
  private static final int SENT_BYTES = 64 << 10;

  public SsbData {
    checkArgument(scale > 0 && scale <= 1000, "The scale must be above 0, and at most 1000");
  }

  public SsbData(double scale) {
    this(scale, 1);
  }

  /** A table's rows as CSV with no header. */
  public InputStream csv(SsbTable table) {
    int count = count(table);
    SplittableRandom random = new SplittableRandom(seed * 31 + table.sqlName().hashCode());
    OrderRows orders =
        new OrderRows(count(SsbTable.CUSTOMER), count(SsbTable.SUPPLIER), count(SsbTable.PART));
    return new SequenceInputStream(
        Iterators.asEnumeration(
            Iterators.transform(
                IntStream.iterate(1, first -> first <= count, first -> first + BLOCK).iterator(),
                first -> {
                  Lines out = new Lines();
                  for (int key = first; key < first + BLOCK && key <= count; key++) {
                    switch (table) {
                      case DATE -> DimensionRows.date(key - 1, out);
                      case CUSTOMER -> DimensionRows.customer(key, random, out);
                      case SUPPLIER -> DimensionRows.supplier(key, random, out);
                      case PART -> DimensionRows.part(key, random, out);
                      case LINEORDER -> orders.write(key, random, out);
                    }
                  }
                  return out.stream();
                })));
  }

  /** Makes and fills the tables, with their keys, in an embedded Serai. */
  public void load(Session session) {
    for (SsbTable table : SsbTable.values()) {
      session.execute(table.create());
      session.copy(table.copyFrom("STDIN"), csv(table));
    }
  }

  /** The same in PostgreSQL, or in a server of Serai. */
  public void load(Connection connection) throws SQLException, IOException {
    try (Statement statement = connection.createStatement()) {
      for (SsbTable table : SsbTable.values()) {
        statement.execute(table.create());
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn(table.copyFrom("STDIN"), csv(table), SENT_BYTES);
      }
    }
  }

  /** The same in DuckDB, through a file in a folder. It gets no keys, which its joins ignore. */
  public void loadDuckDb(Connection connection, Path folder) throws SQLException, IOException {
    try (Statement statement = connection.createStatement()) {
      for (SsbTable table : SsbTable.values()) {
        Path file = folder.resolve(table.sqlName() + ".csv");
        Files.copy(csv(table), file);
        statement.execute(table.createWithoutKeys());
        statement.execute(table.copyFrom("'" + file.toString().replace("'", "''") + "'"));
        Files.delete(file);
      }
    }
  }

  /** The rows of a dimension, or the orders of the fact table, which have 1 to 7 lines each. */
  private int count(SsbTable table) {
    return switch (table) {
      case DATE -> DimensionRows.DAYS;
      case CUSTOMER -> scaled(30_000);
      case SUPPLIER -> scaled(2_000);
      case PART -> scale < 1 ? scaled(200_000) : 200_000 * (1 + Math.getExponent(scale));
      case LINEORDER -> scaled(1_500_000);
    };
  }

  private int scaled(int rows) {
    return (int) Math.max(1, Math.round(rows * scale));
  }
}
