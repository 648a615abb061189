package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Serialized;
import io.serai.benchmarks.streams.Cells;
import io.serai.benchmarks.streams.Changes;
import io.serai.benchmarks.streams.Workload;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.source.SourceTable;
import io.serai.core.type.Kind;
import io.trino.tpch.TpchEntity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The rows of the tables, in a file for each column. Generating them takes longer than most
 * measurements, so it is done once, and each JVM reads the columns that it needs.
 */
record TpchData(double scale, String folder) implements Job<TpchData>, Workload {
  /** The data of a scale, under a folder that may hold other scales too. */
  static TpchData in(Path folder, double scale) {
    return new TpchData(scale, folder.resolve("data-" + scale).toString());
  }

  /** Writes the tables that are missing. */
  @Override
  public TpchData run() throws IOException {
    Files.createDirectories(Path.of(folder));
    for (Table table : Table.values()) {
      if (!table.fields().stream().map(field -> file(field.name())).allMatch(Files::exists)) {
        generate(table);
      }
    }
    return this;
  }

  @Override
  public List<SourceTable> tables() {
    return Table.describeAll();
  }

  @Override
  public boolean onlyInserts() {
    return false;
  }

  @Override
  public Changes changes() {
    return new ChangeStream(this);
  }

  @Override
  public int flinkHeap() {
    return (int) Math.ceil(2 + 12 * scale);
  }

  @Override
  public int seraiHeap() {
    return TpchBenchmark.seraiHeap(scale);
  }

  Cells cells(String column) {
    return Serialized.read(file(column), Cells.class);
  }

  @Override
  public String toString() {
    return "TPC-H at scale " + scale;
  }

  private void generate(Table table) {
    List<Cells> columns = cellsOf(table, table.rows(scale));
    for (int i = 0; i < columns.size(); i++) {
      Serialized.write(file(table.fields().get(i).name()), columns.get(i));
    }
  }

  static List<Cells> cellsOf(Table table, Iterable<? extends TpchEntity> rows) {
    List<Field> fields = table.fields();
    List<Column> columns = fields.stream().map(field -> new Column(field.type())).toList();
    for (TpchEntity row : rows) {
      for (int i = 0; i < fields.size(); i++) {
        Field field = fields.get(i);
        columns
            .get(i)
            .append(
                field.type().kind() == Kind.TEXT
                    ? Words.of(field.text().apply(row), columns.get(i).heap())
                    : field.number().applyAsLong(row));
      }
    }
    return columns.stream().map(Cells::of).toList();
  }

  private Path file(String column) {
    return Path.of(folder, column);
  }
}
