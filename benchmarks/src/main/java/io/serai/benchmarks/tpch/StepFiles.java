package io.serai.benchmarks.tpch;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Serialized;
import io.serai.benchmarks.streams.Cells;
import io.serai.benchmarks.streams.Changes;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.trino.tpch.TpchEntity;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The TPC-H tables in a file for each step, so that no JVM ever holds them whole. */
record StepFiles(double scale, String folder) implements Job<StepFiles> {
  /** At scale 10, those orders and their lines are over ten million rows. */
  private static final int DELETE_EVERY = 7;

  /** Which rows a series of files holds. */
  enum Series {
    /** Those of the tables that Q3, Q10 and Q18 read. */
    ALL,
    /** Some orders of those, with their lines. */
    DELETED,
    /** Those of the other tables. */
    OTHERS
  }

  /** Some rows of one table. */
  record Piece(Table table, List<Cells> columns) implements Serializable {
    int size() {
      return columns.get(0).words().length;
    }

    Batch toBatch(long weight) {
      List<Field> fields = table.fields();
      Column[] values = new Column[fields.size()];
      for (int i = 0; i < values.length; i++) {
        Cells cells = columns.get(i);
        values[i] = new Column(fields.get(i).type(), size());
        if (cells.bytes().length > 0) {
          System.arraycopy(cells.words(), 0, values[i].reset(size(), cells.heap()), 0, size());
        }
        for (int row = values[i].size(); row < size(); row++) {
          cells.appendTo(values[i], row);
        }
      }
      long[] weights = new long[size()];
      Arrays.fill(weights, weight);
      return new Batch(values, weights, size());
    }
  }

  static StepFiles in(Path folder, double scale) {
    return new StepFiles(scale, folder.resolve("steps-" + scale).toString());
  }

  /** Writes the files, unless they are there. */
  @Override
  public StepFiles run() throws IOException {
    Files.createDirectories(Path.of(folder));
    unlessMarked("whole", () -> generate(new Writer(Series.ALL), new Writer(Series.DELETED)));
    unlessMarked("others", () -> generateOthers(new Writer(Series.OTHERS)));
    return this;
  }

  /** Reads each step when it is reached. */
  Iterable<List<Piece>> steps(Series series) {
    return () ->
        IntStream.iterate(0, step -> Files.exists(file(series, step)), step -> step + 1)
            .mapToObj(step -> List.of(Serialized.read(file(series, step), Piece[].class)))
            .iterator();
  }

  @Override
  public String toString() {
    return "scale " + scale;
  }

  private void unlessMarked(String mark, Runnable write) throws IOException {
    if (!Files.exists(Path.of(folder, mark))) {
      write.run();
      Files.createFile(Path.of(folder, mark));
    }
  }

  private void generateOthers(Writer others) {
    for (Table table : List.of(Table.REGION, Table.SUPPLIER, Table.PART, Table.PARTSUPP)) {
      table.rows(scale).forEach(row -> others.add(table, row));
    }
    others.endStep();
  }

  private void generate(Writer all, Writer deleted) {
    for (Table table : List.of(Table.NATION, Table.CUSTOMER)) {
      table.rows(scale).forEach(row -> all.add(table, row));
    }
    PeekingIterator<TpchEntity> lines =
        Iterators.peekingIterator(Table.LINEITEM.rows(scale).iterator());
    long orders = 0;
    for (TpchEntity order : Table.ORDERS.rows(scale)) {
      List<Writer> writers = ++orders % DELETE_EVERY == 0 ? List.of(all, deleted) : List.of(all);
      writers.forEach(writer -> writer.add(Table.ORDERS, order));
      while (lines.hasNext()
          && key(Table.LINEITEM, requireNonNull(lines.peek())) == key(Table.ORDERS, order)) {
        TpchEntity line = requireNonNull(lines.next());
        writers.forEach(writer -> writer.add(Table.LINEITEM, line));
      }
    }
    all.endStep();
    deleted.endStep();
  }

  private static long key(Table table, TpchEntity row) {
    return table.fields().get(0).number().applyAsLong(row);
  }

  private Path file(Series series, int step) {
    return Path.of(folder, series + "-" + step);
  }

  private final class Writer {
    private final Series series;
    private final Map<Table, List<TpchEntity>> open = new EnumMap<>(Table.class);
    private final List<Piece> pieces = new ArrayList<>();
    private long changes;
    private int steps;

    Writer(Series series) {
      this.series = series;
    }

    void add(Table table, TpchEntity row) {
      List<TpchEntity> rows = open.computeIfAbsent(table, first -> new ArrayList<>());
      rows.add(row);
      if (rows.size() == Batch.TARGET_ROWS) {
        endPiece(table, open.remove(table));
      }
      if (++changes % Changes.STEP == 0) {
        endStep();
      }
    }

    void endStep() {
      open.forEach(this::endPiece);
      Serialized.write(file(series, steps++), pieces.toArray(Piece[]::new));
      open.clear();
      pieces.clear();
    }

    private void endPiece(Table table, List<TpchEntity> rows) {
      pieces.add(new Piece(table, TpchData.cellsOf(table, rows)));
    }
  }
}
