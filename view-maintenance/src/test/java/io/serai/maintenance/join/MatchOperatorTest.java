package io.serai.maintenance.join;

import static io.serai.maintenance.Plans.scan;
import static io.serai.maintenance.RandomTable.pick;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Query;
import io.serai.maintenance.RandomTable;
import io.serai.maintenance.Room;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.Match.Shown;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.SearchKey.Part;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Room.class)
class MatchOperatorTest {
  private static final List<Type> TYPES =
      List.of(Type.INTEGER, Type.INTEGER, Type.INTEGER, Type.TEXT);
  private static final PlanNode A = scan(1, TYPES);
  private static final PlanNode B = scan(2, TYPES);
  private static final String PADDING = "NULL|NULL|NULL|NULL";

  /** Each is a left column, a comparison and a right column; "~" lets NULLs be equal. */
  private static final List<List<String>> CONDITIONS =
      List.of(
          List.of(),
          List.of("0 = 0"),
          List.of("0 ~ 0", "1 = 2"),
          List.of("0 = 0", "1 <> 1"),
          List.of("0 ~ 0", "1 < 2"),
          List.of("1 >= 1", "1 <= 2"),
          List.of("0 = 0", "1 < 2", "2 > 1"),
          List.of("1 > 1", "2 > 2", "0 <> 0"));

  private final StateStore state;
  private final Room room;

  MatchOperatorTest(Room room) {
    this.room = room;
    this.state = room.store();
  }

  @AfterEach
  void usedItsRoom() {
    room.assertUsedBy(state);
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void agreesWithNestedLoopsWhicheverSideComesFirst(Kind kind) {
    Random random = new Random(kind.name().hashCode());
    PlanNode noisyA = new PlanNode.Union(List.of(new PlanNode.Negate(B), A, B));
    PlanNode noisyB = new PlanNode.Union(List.of(new PlanNode.Negate(A), B, A));
    for (List<String> conditions : CONDITIONS) {
      check(kind, conditions, A, B, random);
      check(kind, conditions, A, A, random);
      check(kind, conditions, noisyA, noisyB, random);
    }
    assertThat(state.bytes()).isZero();
  }

  @Test
  void aChangeThatLeavesAKeyMatchedDoesNotVisitItsRows() {
    Match semi = match(Kind.SEMI, List.of("0 = 0"), A, B);
    Bag left = rows(50_000, i -> "7|" + i + "|0|a");
    Bag right = Bag.of("7|0|0|old");

    assertThat(batchesOfWork(semi, left, right, Bag.of("7|0|0|more"))).isLessThan(5);
    assertThat(batchesOfWork(semi, left, right, right.negated().add("7|0|0|new", 1))).isLessThan(5);
    assertThat(batchesOfWork(semi, left, right, right.negated())).isGreaterThan(25);
  }

  @Test
  void aRangeVisitsOnlyTheRowsWithinIt() {
    Bag rows = rows(50_000, i -> "7|" + i + "|" + (i + 2) + "|a");
    Bag change = Bag.of("7|20000|20003|b");
    Match points = match(Kind.LEFT, List.of("1 >= 1", "1 <= 2"), A, B);
    Match intervals = match(Kind.LEFT, List.of("0 = 0", "1 <= 1", "2 >= 1"), A, B);

    assertThat(batchesOfWork(points, rows, new Bag(), change)).isLessThan(10);
    assertThat(batchesOfWork(intervals, rows, new Bag(), change)).isLessThan(10);
  }

  @Test
  void stateDoesNotGrowWhileRowsComeAndGo() {
    try (Dataflow dataflow = new Dataflow(state)) {
      dataflow.add(match(Kind.FULL, List.of("0 = 0"), A, B), new Bag());
      dataflow.add(match(Kind.FULL, List.of("0 = 0", "1 <> 2"), A, B), new Bag());
      dataflow.add(match(Kind.FULL, List.of("0 = 0", "1 <= 2"), A, B), new Bag());
      Bag last = new Bag();
      List<Long> sizes = new ArrayList<>();
      for (int step = 0; step < 40; step++) {
        int base = 500 * step;
        Bag next = rows(500, i -> (base + i) + "|1|" + i % 3 + "|a long text " + (base + i));
        Bag change = last.negated().add(next);
        dataflow.step(feed(change, change), Limit.NONE);
        last = next;
        sizes.add(state.bytes());
      }
      assertThat(sizes.get(39)).isLessThan(2 * sizes.get(3));
    }
  }

  private void check(
      Kind kind, List<String> conditions, PlanNode left, PlanNode right, Random random) {
    Match plan = match(kind, conditions, left, right);
    RandomTable a = table(random);
    RandomTable b = table(random);
    Bag contents = new Bag();
    try (Dataflow dataflow = new Dataflow(state)) {
      if (random.nextBoolean()) {
        dataflow.add(A, new Bag());
      }
      Output output = dataflow.add(plan, contents);
      for (int step = 0; step < 12; step++) {
        dataflow.step(feed(a.change(30), b.change(30)), Limit.NONE);
        output.throwIfFailed();
        Bag expected = evaluate(kind, conditions, a.rows(), right.equals(A) ? a.rows() : b.rows());
        assertThat(contents).as("%s, step %d", conditions, step).isEqualTo(expected);

        Bag once = new Bag();
        Query.run(
            plan,
            feed(a.rows(), b.rows()),
            batch -> {
              for (int row = 0; row < batch.size(); row++) {
                assertThat(batch.weight(row)).isPositive();
              }
              once.accept(batch);
            },
            () -> {});
        assertThat(once).as("%s, run once", conditions).isEqualTo(expected);
      }
    }
  }

  /** How often the operators check in, which is once a batch, while the right side changes. */
  private int batchesOfWork(Match plan, Bag left, Bag right, Bag change) {
    try (Dataflow dataflow = new Dataflow(state)) {
      dataflow.add(plan, batch -> {});
      dataflow.step(feed(left, right), Limit.NONE);
      AtomicInteger batches = new AtomicInteger();
      dataflow.step(feed(new Bag(), change), (nanos, rows) -> batches.incrementAndGet());
      return batches.get();
    }
  }

  private static Match match(Kind kind, List<String> conditions, PlanNode left, PlanNode right) {
    List<Part> leftKey = new ArrayList<>();
    List<Part> rightKey = new ArrayList<>();
    List<Expr> rest = new ArrayList<>();
    for (String condition : conditions) {
      String[] words = condition.split(" ", -1);
      int ofLeft = Integer.parseInt(words[0]);
      int ofRight = Integer.parseInt(words[2]);
      if (words[1].equals("<>")) {
        List<Expr> sides =
            List.of(
                new Expr.Input(ofLeft, Type.INTEGER),
                new Expr.Input(TYPES.size() + ofRight, Type.INTEGER));
        rest.add(
            Functions.resolve("<>", List.of(Type.INTEGER, Type.INTEGER))
                .call(sides, ZoneOffset.UTC));
      } else {
        String reversed =
            words[1].contains("<") ? words[1].replace('<', '>') : words[1].replace('>', '<');
        leftKey.add(new Part(ofLeft, test(words[1])));
        rightKey.add(new Part(ofRight, test(reversed)));
      }
    }
    return new Match(
        new Match.Side(left, new SearchKey(leftKey), kind.ofLeft()),
        new Match.Side(right, new SearchKey(rightKey), kind.ofRight()),
        rest,
        kind.isOuter());
  }

  private static SearchKey.Test test(String symbol) {
    return SearchKey.Test.values()[List.of("=", "~", "<", "<=", ">", ">=").indexOf(symbol)];
  }

  private static Bag evaluate(Kind kind, List<String> conditions, Bag left, Bag right) {
    Bag result = new Bag();
    Set<String> matchedRight = new HashSet<>();
    for (var l : left.weights().entrySet()) {
      boolean isMatched = false;
      for (var r : right.weights().entrySet()) {
        if (conditions.stream().allMatch(it -> holds(it, l.getKey(), r.getKey()))) {
          isMatched = true;
          matchedRight.add(r.getKey());
          if (kind.isOuter()) {
            result.add(l.getKey() + "|" + r.getKey(), l.getValue() * r.getValue());
          }
        }
      }
      if (kind == Kind.MARK) {
        result.add(l.getKey() + (isMatched ? "|t" : "|f"), l.getValue());
      } else if (isMatched == (kind.ofLeft() == Shown.MATCHED)) {
        result.add(l.getKey() + (kind.isOuter() ? "|" + PADDING : ""), l.getValue());
      }
    }
    for (var r : right.weights().entrySet()) {
      if (kind == Kind.FULL && !matchedRight.contains(r.getKey())) {
        result.add(PADDING + "|" + r.getKey(), r.getValue());
      }
    }
    return result;
  }

  private static boolean holds(String condition, String left, String right) {
    String a = Bag.cells(left)[condition.charAt(0) - '0'];
    String b = Bag.cells(right)[condition.charAt(condition.length() - 1) - '0'];
    if (a.equals("NULL") || b.equals("NULL")) {
      return condition.contains("~") && a.equals(b);
    }
    int order = Integer.compare(Integer.parseInt(a), Integer.parseInt(b));
    return order == 0
        ? condition.contains("=") || condition.contains("~")
        : condition.contains(order < 0 ? "<" : ">");
  }

  private static RandomTable table(Random random) {
    return new RandomTable(
        random,
        r ->
            String.join(
                "|",
                pick(r, "0", "0", "0", "1", "2", "3", "NULL"),
                number(r),
                number(r),
                pick(r, "a", "longer than a word", "NULL")));
  }

  private static String number(Random random) {
    return random.nextInt(10) == 0 ? "NULL" : Integer.toString(random.nextInt(8));
  }

  private static Bag rows(int count, IntFunction<String> row) {
    Bag rows = new Bag();
    for (int i = 0; i < count; i++) {
      rows.add(row.apply(i), 1);
    }
    return rows;
  }

  private static Feed feed(Bag a, Bag b) {
    return (relation, selection, sink) -> sink.accept((relation == 1 ? a : b).toBatch(TYPES));
  }
}
