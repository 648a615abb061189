package io.serai.benchmarks.interfaces;

import com.google.common.collect.Lists;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.warehouse.TableChanges;
import io.serai.warehouse.Warehouse;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;

/**
 * The same lists of maps into a durable table, through a route to {@code serai:table} and through
 * {@link Warehouse#write}. The result has the milliseconds of each for one list, for each size.
 */
record ComponentWrites(List<Integer> sizes) implements Job<double[][]> {
  private static final int ROUNDS = 15;
  private static final int ROWS = 100_000;

  /** Enough for the JIT to compile what each message passes through. */
  private static final int MOST_BATCHES = 1000;

  @Override
  public double[][] run() throws Exception {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder());
        CamelContext camel = new DefaultCamelContext()) {
      camel.getRegistry().bind("warehouse", warehouse);
      warehouse.execute("CREATE TABLE sale " + Sales.COLUMNS);
      RouteBuilder.addRoutes(camel, routes -> routes.from("direct:sales").to("serai:table:sale"));
      camel.start();
      ProducerTemplate template = camel.createProducerTemplate();
      List<Consumer<List<Map<String, Object>>>> ways =
          List.of(
              rows -> template.sendBody("direct:sales", rows),
              rows -> {
                TableChanges changes = new TableChanges();
                rows.forEach(changes::insert);
                warehouse.write("sale", changes);
              });
      List<Map<String, Object>> rows =
          IntStream.range(0, ROWS).mapToObj(id -> Sales.row(id, ROWS)).toList();
      double[][] millis = new double[sizes.size()][];
      for (int i = 0; i < millis.length; i++) {
        int size = sizes.get(i);
        List<Map<String, Object>> sent = rows.subList(0, Math.min(ROWS, size * MOST_BATCHES));
        millis[i] = Timings.best(ways, ROUNDS, way -> write(warehouse, way, sent, size));
      }
      return millis;
    }
  }

  private static double write(
      Warehouse warehouse,
      Consumer<List<Map<String, Object>>> way,
      List<Map<String, Object>> rows,
      int size)
      throws Exception {
    warehouse.execute("TRUNCATE sale");
    List<List<Map<String, Object>>> batches = Lists.partition(rows, size);
    double millis = Timings.millis(() -> batches.forEach(way));
    BigDecimal total =
        rows.stream()
            .map(row -> (BigDecimal) row.get("amount"))
            .reduce(BigDecimal::add)
            .orElseThrow();
    List<?> found =
        warehouse.execute("SELECT count(*), sum(amount) FROM sale").rows().get(0).values();
    if (!found.equals(List.of((long) rows.size(), total))) {
      throw new IllegalStateException("the table has " + found + ", not " + total);
    }
    return millis / batches.size();
  }
}
