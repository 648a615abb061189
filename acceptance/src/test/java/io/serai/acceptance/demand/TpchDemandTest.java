package io.serai.acceptance.demand;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.TpchQueries;
import io.serai.acceptance.TpchTables;
import io.serai.core.remote.Keep;
import io.serai.core.table.Statistics;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The TPC-H views, planned for scale 1 and run over a sliver of it. */
class TpchDemandTest {
  private static final double SCALE = 0.001;
  private static final long LAST_ORDER = 400;
  private static final int MAX_READS = 10;
  private static final Schema SCHEMA = new Schema(ZoneOffset.UTC);
  private static final Map<Long, Statistics> STATISTICS = new HashMap<>();
  private static final State WHOLE = withOrders(load(), key -> key <= LAST_ORDER);

  static IntStream queries() {
    return IntStream.rangeClosed(1, TpchQueries.COUNT);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void ordersThatComeAndGoFetchOnlyByKey(int query) {
    String sql = TpchQueries.text(query);
    Trial trial =
        new Trial(sql, SCHEMA.view(sql, Keep.NOTHING, STATISTICS::get), WHOLE, Runnable::run);
    trial.checkFill();
    List<Trial.Read> reads = new ArrayList<>(trial.change(withOrders(WHOLE, key -> key % 7 != 0)));
    reads.addAll(trial.change(WHOLE));

    assertThat(reads)
        .hasSizeLessThanOrEqualTo(2 * MAX_READS)
        .allMatch(read -> read.selection().seek() != null);
  }

  private static State withOrders(State whole, LongPredicate keys) {
    State state = whole;
    for (String table : List.of("orders", "lineitem")) {
      Tally<List<Value>> rows = state.rows(SCHEMA.id(table)).copy();
      rows.weights().keySet().removeIf(row -> !keys.test(row.get(0).word()));
      state = state.with(SCHEMA.id(table), rows);
    }
    return state;
  }

  private static State load() {
    for (TpchTable<?> table : TpchTable.getTables()) {
      String key = TpchTables.primaryKey(table).replaceAll(".*\\(|\\)", "");
      SCHEMA.with(table.getTableName(), TpchTables.columns(table), List.of(key.split(", ")));
    }
    State state = new State(SCHEMA);
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      int[] key = SCHEMA.layout(name).positions(SCHEMA.layout(name).key());
      Map<List<Value>, List<Value>> byKey = new LinkedHashMap<>();
      for (TpchEntity entity : table.createGenerator(SCALE, 1, 1)) {
        List<Value> row = SCHEMA.row(name, entity.toLine());
        // At this scale the generator repeats keys of partsupp.
        byKey.put(Arrays.stream(key).mapToObj(row::get).toList(), row);
      }
      Tally<List<Value>> rows = new Tally<>();
      byKey.values().forEach(row -> rows.add(row, 1));
      state = state.with(SCHEMA.id(name), rows);
      STATISTICS.put(SCHEMA.id(name), atScaleOne(name, byKey.values()));
    }
    return state;
  }

  /** The tables grow, but for the two of places, and so do the numbers of their keys. */
  private static Statistics atScaleOne(String table, Collection<List<Value>> rows) {
    double growth = List.of("nation", "region").contains(table) ? 1 : 1 / SCALE;
    List<String> columns = List.of(TpchTables.columns(TpchTable.getTable(table)).split(", "));
    Map<Integer, Statistics.OfColumn> statistics = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      int position = i;
      double distinct = rows.stream().map(row -> row.get(position)).distinct().count();
      boolean grows =
          columns.get(i).matches("\\w+_(order|part|supp|cust)key .*")
              || distinct > rows.size() * 0.9;
      Ordering order = Ordering.of(SCHEMA.layout(table).types().get(i));
      List<Value> sorted =
          rows.stream()
              .map(row -> row.get(position))
              .sorted((a, b) -> order.compare(a.word(), a.heap(), b.word(), b.heap()))
              .toList();
      statistics.put(
          i + 1,
          new Statistics.OfColumn(
              grows ? distinct * growth : distinct,
              0,
              sorted.get(0),
              sorted.get(sorted.size() - 1)));
    }
    return new Statistics(Math.round(rows.size() * growth), statistics);
  }
}
