package io.serai.maintenance;

import static io.serai.maintenance.RandomTable.pick;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.core.remote.Keep;
import io.serai.core.table.Statistics;
import io.serai.core.type.Type;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.plan.Clock;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.Footprint;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.Plan;
import io.serai.sql.planner.Planner;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Statement;
import java.io.IOException;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the plans over kept tables beside the plan over copies, through changes and restarts. */
class KeptPlansTest {
  private static final long R = 1;
  private static final long S = 2;
  private static final int STEPS = Boolean.getBoolean("serai.long") ? 1000 : 50;
  private static final Type MONEY = Type.numeric(15, 2);
  private static final String WIDE = "123456789012345678901234567890.5";
  private static final Catalog CATALOG =
      Catalog.empty("test")
          .withRelation(
              table(
                  R,
                  "r",
                  "k g x b m n f t d",
                  Type.INTEGER,
                  Type.INTEGER,
                  Type.INTEGER,
                  Type.BIGINT,
                  MONEY,
                  Type.NUMERIC,
                  Type.DOUBLE,
                  Type.TEXT,
                  Type.TIMESTAMPTZ))
          .withRelation(table(S, "s", "k y p", Type.INTEGER, Type.INTEGER, MONEY));

  static List<String> views() throws IOException {
    return Resources.readLines(Resources.getResource(KeptPlansTest.class, "kept-views.sql"), UTF_8);
  }

  @ParameterizedTest
  @MethodSource("views")
  void everyModeGivesTheRowsAndErrorsOfCopies(String sql) {
    Random random = new Random(sql.hashCode());
    Map<Long, Bag> tables = Map.of(R, new Bag(), S, new Bag(), Clock.RELATION, new Bag());
    try (Run copy = new Run(plan(sql, Keep.COPY, Keep.COPY));
        Run auxiliary = new Run(plan(sql, Keep.AUXILIARY, Keep.AUXILIARY));
        Run nothing = new Run(plan(sql, Keep.NOTHING, Keep.NOTHING));
        Run mixed = new Run(plan(sql, Keep.AUXILIARY, Keep.NOTHING))) {
      for (int step = 0; step < STEPS; step++) {
        Map<Long, Bag> change =
            Map.of(
                R,
                change(tables.get(R), 12, random, KeptPlansTest::rowOfR),
                S,
                change(tables.get(S), 3, random, KeptPlansTest::rowOfS),
                Clock.RELATION,
                tables.get(Clock.RELATION).negated().add(day(random), 1));
        change.forEach((table, rows) -> tables.get(table).add(rows));
        copy.step(change);
        for (Run run : List.of(auxiliary, nothing, mixed)) {
          run.step(change);
          assertThat(run.outcome()).as("step %d of %s", step, sql).isEqualTo(copy.outcome());
          if (step % 16 == 7) {
            run.restart();
          }
        }
      }
    }
  }

  @Test
  void anOverflowIsAnErrorOfTheViewUntilItsRowGoes() {
    String vast = "|1|1|1|1.00|9e131071|1|a|NULL";
    try (Run run = new Run(plan("SELECT sum(n) FROM public.r", Keep.AUXILIARY, Keep.COPY))) {
      run.step(Map.of(R, Bag.of("1" + vast, "2" + vast, "3|1|1|1|1.00|1.5|1|a|NULL")));
      run.restart();
      assertThat(run.outcome()).isEqualTo(Optional.empty());
      run.step(Map.of(R, Bag.of("1" + vast, "2" + vast).negated()));
      assertThat(run.outcome()).contains(Bag.of("1.5"));
    }
  }

  /** The stored sum has one high digit where its addends had two, so that digit's count is off. */
  @Test
  void wideAddendsAreTakenBackFromAStoredSum() {
    BigInteger high = BigInteger.ONE.shiftLeft(56);
    IntFunction<Bag> row =
        key ->
            Bag.of(
                "%d|1|1|1|1.00|%s|1|a|NULL".formatted(key, high.multiply(BigInteger.valueOf(key))));
    try (Run run = new Run(plan("SELECT sum(n) FROM public.r", Keep.AUXILIARY, Keep.COPY))) {
      run.step(Map.of(R, row.apply(1).add(row.apply(2))));
      run.restart();
      run.step(Map.of(R, row.apply(1).negated()));
      assertThat(run.outcome()).contains(Bag.of(high.shiftLeft(1).toString()));
      run.step(Map.of(R, row.apply(2).negated().add(row.apply(3))));
      assertThat(run.outcome()).contains(Bag.of(high.multiply(BigInteger.valueOf(3)).toString()));
    }
  }

  /** Each sum is taken back again, after a restart. */
  @ParameterizedTest
  @CsvSource({
    "f, -0 -0, -0",
    "f, -0 0, 0",
    "f, -0 0.1 -0.1, 0",
    "f, 1e+300 5e-324 -1e+300, 5e-324",
    "f, 9007199254740992 1, 9.007199254740992e+15",
    "f, 9007199254740992 1 5e-324, 9.007199254740994e+15",
    "f, 1.7e+308 1.7e+308 -1.7e+308, 1.7e+308",
    "f, 1.7e+308 1.7e+308,",
    "f, 1.7e+308 1.7e+308 -Infinity, -Infinity",
    "f, Infinity -Infinity, NaN",
    "f::real, 16777216 1 1e-30, 1.6777218e+07",
    "f::real, 3e+38 3e+38,",
    "f * interval '1 mon -1 day', 2 -5, -3 mons +3 days",
    "f * interval '1 mon', 2e+9 2e+9,",
    "f * interval '1 day', -2e+9 -2e+9,",
    "f * interval '1 hour', 2e+9 2e+9,"
  })
  void floatsAndIntervalsAddUpExactly(String addend, String values, @Nullable String sum) {
    Bag rows = rowsWithF(List.of(values.split(" ", -1)));
    for (Keep keep : Keep.values()) {
      try (Run run = new Run(plan("SELECT sum(" + addend + ") FROM public.r", keep, keep))) {
        run.step(Map.of(R, rows));
        assertThat(run.outcome()).as("%s", keep).isEqualTo(Optional.ofNullable(sum).map(Bag::of));
        if (keep != Keep.COPY) {
          run.restart();
        }
        run.step(Map.of(R, rows.negated()));
        assertThat(run.outcome()).as("%s", keep).contains(Bag.of("NULL"));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AUXILIARY", "NOTHING"})
  void aSumOfFloatsIsOneStoredRow(Keep keep) {
    List<String> values = new Random(1).doubles(200, -9, 9).mapToObj(Double::toString).toList();
    try (Run run = new Run(plan("SELECT sum(f), avg(f) FROM public.r", keep, keep))) {
      run.step(Map.of(R, rowsWithF(values)));
      assertThat(run.plan.kept())
          .singleElement()
          .satisfies(table -> assertThat(run.stored.get(table.id()).weights()).hasSize(1));
    }
  }

  private static Bag rowsWithF(List<String> values) {
    Bag rows = new Bag();
    values.forEach(f -> rows.add(rows.weights().size() + "|1|1|1|1.00|1|" + f + "|a|NULL", 1));
    return rows;
  }

  private static String rowOfR(Random random) {
    boolean isOdd = random.nextInt(12) == 0;
    return String.join(
        "|",
        pick(random, "1", "2", "3", "NULL"),
        isOdd ? "0" : pick(random, "1", "2", "3", "NULL"),
        pick(random, "1", "9223372036854775807", "NULL"),
        isOdd ? "NaN" : pick(random, "0.50", "1.25", "-3.00", "NULL"),
        isOdd
            ? pick(random, "NaN", "Infinity", "-Infinity")
            : pick(random, "1", "1.0", "-2.125", WIDE, "-" + WIDE, "NULL"),
        random.nextInt(6) == 0
            ? pick(random, "NaN", "Infinity", "-Infinity", "1.7e+308", "-1.7e+308", "5e-324")
            : pick(random, "0.1", "1e+20", "-1e+20", "-0", "-0", "0", "3e-30", "NULL"),
        random.nextInt(8) == 0 ? "a" : pick(random, "1", "22", "NULL"),
        day(random));
  }

  private static String rowOfS(Random random) {
    return pick(random, "1", "2", "3", "2", "3", "0", "NULL")
        + "|"
        + pick(random, "0.00", "2.50", "NULL");
  }

  private static String day(Random random) {
    return "2020-01-0%d 00:00:00+00".formatted(1 + random.nextInt(5));
  }

  /** Inserts, updates or deletes the rows of a few keys. */
  private static Bag change(Bag rows, int keys, Random random, Function<Random, String> values) {
    Bag change = new Bag();
    for (int key : random.ints(random.nextInt(5), 1, keys + 1).distinct().toArray()) {
      rows.weights().keySet().stream()
          .filter(row -> row.startsWith(key + "|"))
          .forEach(row -> change.add(row, -1));
      if (random.nextInt(3) > 0) {
        change.add(key + "|" + values.apply(random), 1);
      }
    }
    return change;
  }

  private static LocalTable table(long id, String name, String columns, Type... types) {
    List<Attribute> attributes = new ArrayList<>();
    for (String column : columns.split(" ", -1)) {
      int at = attributes.size();
      attributes.add(new Attribute(at + 1, column, types[at], at == 0, null, null));
    }
    return new LocalTable(id, "public", name, attributes, List.of(1));
  }

  private static Plan plan(String sql, Keep ofR, Keep ofS) {
    Binder binder = new Binder(CATALOG, BindSettings.detached(ZoneOffset.UTC));
    Statement create = Parser.statements("CREATE VIEW v AS " + sql).get(0).tree();
    BoundQuery query =
        binder.view(((Statement.CreateView) create).query(), List.of(), true).query();
    return new Planner(table -> Statistics.EMPTY)
        .planView(query, new Keeping(9, table -> table == R ? ofR : ofS));
  }

  /** One plan that is kept current. */
  private static final class Flow implements AutoCloseable {
    private final Dataflow dataflow = new Dataflow(StateStore.shared());
    private final Bag change = new Bag();
    private final Output output;

    Flow(PlanNode plan) {
      output = dataflow.add(plan, change);
    }

    Bag step(Map<Long, Bag> changes, Map<Long, List<Type>> types) {
      change.weights().clear();
      dataflow.step(
          (relation, selection, sink) -> {
            int[] positions = selection.columnIds().stream().mapToInt(id -> id - 1).toArray();
            Bag rows = changes.getOrDefault(relation, new Bag());
            if (!rows.weights().isEmpty()) {
              sink.accept(rows.toBatch(types.get(relation)).select(positions));
            }
          },
          Limit.NONE);
      assertThat(output.failure()).isNull();
      return new Bag().add(change);
    }

    boolean hasError() {
      return output.rowError() != null;
    }

    @Override
    public void close() {
      dataflow.close();
    }
  }

  /** A view with its kept tables. An input runs as any plan does, and never restarts. */
  private static final class Run implements AutoCloseable {
    private final Plan plan;
    private final Map<Long, List<Type>> types = new HashMap<>();
    private final Map<Long, Bag> stored = new HashMap<>();
    private final Map<Long, Flow> inputs = new HashMap<>();
    private final Map<Long, Flow> upkeeps = new HashMap<>();
    private Flow view;
    private Bag rows = new Bag();

    Run(Plan plan) {
      assertThat(plan.explain()).contains("Stored");
      assertThat(plan.footprint().tables())
          .extracting(Footprint.Table::id)
          .containsAll(plan.kept().stream().map(KeptTable::id).toList());
      this.plan = plan;
      this.view = new Flow(plan.root());
      types.put(Clock.RELATION, Clock.LAYOUT.types());
      List.of(R, S).forEach(id -> types.put(id, CATALOG.relation(id).layout().types()));
      stored.put(Clock.RELATION, new Bag());
      for (KeptTable table : plan.kept()) {
        types.put(table.id(), table.layout().types());
        stored.put(table.id(), new Bag());
        inputs.put(table.id(), new Flow(table.input()));
        upkeeps.put(table.id(), new Flow(table.upkeep()));
      }
    }

    void step(Map<Long, Bag> given) {
      Map<Long, Bag> changes = new HashMap<>(given);
      for (KeptTable table : plan.kept()) {
        Flow input = inputs.get(table.id());
        Flow upkeep = upkeeps.get(table.id());
        Bag change = input.step(changes, types);
        changes.put(
            table.id(),
            upkeep.step(
                Map.of(KeptTable.INPUT, change), Map.of(KeptTable.INPUT, table.input().types())));
        assertThat(upkeep.hasError() || (input.hasError() && table.keep() == Keep.AUXILIARY))
            .isFalse();
      }
      if (!plan.kept().isEmpty()) {
        changes.keySet().retainAll(stored.keySet());
      }
      stored.forEach((id, bag) -> bag.add(changes.getOrDefault(id, new Bag())));
      stored.values().forEach(bag -> assertThat(bag.weights().values()).allMatch(it -> it > 0));
      rows.add(view.step(changes, types));
    }

    void restart() {
      for (KeptTable table : plan.kept()) {
        upkeeps.put(table.id(), new Flow(table.upkeep())).close();
        assertThat(upkeeps.get(table.id()).step(stored, types)).isEqualTo(new Bag());
      }
      view.close();
      view = new Flow(plan.root());
      rows = view.step(stored, types);
    }

    /** Empty while the view has an error. */
    Optional<Bag> outcome() {
      boolean fails = view.hasError() || inputs.values().stream().anyMatch(Flow::hasError);
      return fails ? Optional.empty() : Optional.of(rows);
    }

    @Override
    public void close() {
      view.close();
      inputs.values().forEach(Flow::close);
      upkeeps.values().forEach(Flow::close);
    }
  }
}
