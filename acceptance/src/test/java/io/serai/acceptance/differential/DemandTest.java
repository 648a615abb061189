package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.Scripts;
import io.serai.acceptance.demand.Schema;
import io.serai.acceptance.demand.State;
import io.serai.acceptance.demand.Tally;
import io.serai.acceptance.demand.Trial;
import io.serai.core.remote.Keep;
import io.serai.core.table.Statistics;
import io.serai.core.value.Value;
import io.serai.sql.planner.Plan;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares each change that is worked out without state with recomputation. {@code -Dserai.seed=N}
 * starts from another seed, and {@code -Dserai.long=true} runs many more.
 */
class DemandTest {
  private static final boolean IS_LONG = Boolean.getBoolean("serai.long");
  private static final int STEPS = IS_LONG ? 16 : 6;
  private static final int RANDOM_QUERIES = IS_LONG ? 100 : 20;
  private static final List<String> TIMES =
      List.of("2024-02-27 09:00", "2024-02-29 00:00", "2024-02-29 23:30", "2024-03-05 12:00");

  private static final ExecutorService PARALLEL = Executors.newFixedThreadPool(2);
  private static final Schema SCHEMA = new Schema(ZoneId.of("Pacific/Apia"));

  static {
    for (Table table : Table.WIDER) {
      List<String> columns =
          table.declared().stream().map(it -> it.name() + " " + it.type()).toList();
      SCHEMA.with(table.name(), String.join(", ", columns), table.key());
    }
  }

  @AfterAll
  static void stopThreads() {
    PARALLEL.shutdown();
  }

  static LongStream seeds() {
    long first = Long.getLong("serai.seed", 1);
    return LongStream.range(first, first + (IS_LONG ? 4 : 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void fixedViewsChangeAsRecomputed(long seed) {
    List<State> states = states(new Dice(seed));
    Map<String, String> named = new LinkedHashMap<>();
    String[] views = Scripts.read(getClass(), "views").replaceAll("--.*", "").strip().split(";");
    assertThat(views).isNotEmpty();
    for (int i = 0; i < views.length; i++) {
      String[] parts = views[i].strip().split("(?<=^\\w{1,40}):", 2);
      String sql = withNamed(parts[parts.length - 1], named);
      if (parts.length == 2) {
        named.put(parts[0], sql);
      }
      follow(sql, (i + seed) % 2 == 0 ? Keep.NOTHING : Keep.COPY, states);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomViewsChangeAsRecomputed(long seed) {
    Dice dice = new Dice(seed);
    List<State> states = states(dice);
    for (int i = 0; i < RANDOM_QUERIES; i++) {
      follow(
          RandomQueries.make(dice, List.of()).sql(),
          dice.pick(List.of(Keep.NOTHING, Keep.COPY)),
          states);
    }
  }

  /**
   * The plan for copies is tried too, since it has the operators that others run above a kept
   * table.
   */
  private static void follow(String sql, Keep keep, List<State> states) {
    Plan plan = SCHEMA.view(sql, keep, table -> Statistics.EMPTY);
    Trial trial = new Trial(sql, plan, states.get(0), PARALLEL);
    trial.checkFill();
    states.subList(1, states.size()).forEach(trial::checkChange);
    trial.checkFill();
  }

  private static String withNamed(String sql, Map<String, String> named) {
    String used =
        named.keySet().stream()
            .filter(name -> sql.matches("(?s).*\\b" + name + "\\b.*"))
            .map(name -> name + " AS (" + named.get(name) + ")")
            .collect(Collectors.joining(", "));
    return used.isEmpty() ? sql : "WITH " + used + " SELECT * FROM (" + sql + ") v";
  }

  private static List<State> states(Dice dice) {
    State state = new State(SCHEMA).at(time(dice));
    for (Table table : Table.WIDER) {
      for (int i = dice.below(12); i > 0; i--) {
        state = change(state, table, 0, dice);
      }
    }
    List<State> states = new ArrayList<>(List.of(state));
    while (states.size() <= STEPS) {
      for (int i = dice.below(dice.pick(List.of(3, 14))); i >= 0; i--) {
        state = change(state, dice.pick(Table.WIDER), dice.below(4), dice);
      }
      state = dice.oneIn(2) ? state.at(time(dice)) : state;
      states.add(state);
    }
    return states;
  }

  private static Value time(Dice dice) {
    return SCHEMA.value("'" + dice.pick(TIMES) + "'::timestamptz");
  }

  /** Inserts a row or, if the kind is 2 or 3, updates or deletes one. */
  private static State change(State state, Table table, int kind, Dice dice) {
    long id = SCHEMA.id(table.name());
    Tally<List<Value>> rows = state.rows(id).copy();
    List<Value> row =
        new ArrayList<>(table.declared().stream().map(it -> value(it, dice)).toList());
    if (kind >= 2 && !rows.weights().isEmpty()) {
      List<Value> old = dice.pick(List.copyOf(rows.weights().keySet()));
      rows.add(old, -1);
      int updated = dice.below(row.size());
      IntStream.range(0, row.size()).filter(i -> i != updated).forEach(i -> row.set(i, old.get(i)));
    }
    if (kind < 3) {
      int key = table.keyColumns();
      rows.weights()
          .keySet()
          .removeIf(it -> key > 0 && it.subList(0, key).equals(row.subList(0, key)));
      rows.add(row, key == 0 ? dice.pick(List.of(1, 1, 2)) : 1);
    }
    return state.with(id, rows);
  }

  private static Value value(Table.Declared column, Dice dice) {
    String literal =
        column.takesNull() && dice.oneIn(6) ? "NULL" : dice.pick(column.family().literals());
    return SCHEMA.value("(" + literal + ")::" + column.type().replace(" NOT NULL", ""));
  }
}
