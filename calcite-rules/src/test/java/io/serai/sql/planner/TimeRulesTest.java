package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.simplify.FlattenJoinRule;
import io.serai.sql.planner.simplify.FoldConstantsRule;
import io.serai.sql.planner.simplify.MergeRule;
import io.serai.sql.planner.time.ClockInMatchRule;
import io.serai.sql.planner.time.ClockRule;
import io.serai.sql.planner.time.DeltaMovingBoundRule;
import io.serai.sql.planner.time.ElapsedTimeRule;
import io.serai.sql.planner.time.MovingBoundRule;
import io.serai.sql.planner.time.RestlessResultRule;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

class TimeRulesTest extends RuleTestBase {
  private static final String LARGEST = "FROM r, (SELECT max(v) AS most FROM bag) m";

  @Test
  void theTimeIsReadFromTheClock() {
    assertRewrites(
        new ClockRule(),
        view("SELECT day FROM wide WHERE day > current_date - 7"),
        "⋈[$2 > $3 → $2](wide, γ[; max($0)](π[$0::date - 7](the clock)))");
    assertLeaves(new ClockRule(), view("SELECT day FROM wide WHERE day > '2020-01-01'"));
  }

  @Test
  void oneSideOfAnOuterJoinReadsTheClock() {
    String join = "SELECT k FROM r LEFT JOIN wide ON day + k > ";
    assertRewrites(
        new ClockInMatchRule(),
        view(join + "current_date"),
        "π[$0](left[($5 + $0) > $2](⋈[ → $0, $1, $2](r, γ[; max($0)](π[$0::date](the clock))), wide))");
    assertLeaves(new ClockInMatchRule(), view(join + "'2020-01-01'"));
  }

  @Test
  void anElapsedTimeGetsTheClockAlone() {
    assertRewrites(
        new ElapsedTimeRule(),
        view("SELECT current_date - day < 7 FROM wide"),
        "π[(now()::date - '2000-01-01')::numeric < (($2 - '2000-01-01')::numeric + 7)](wide)");
    assertLeaves(new ElapsedTimeRule(), view("SELECT day - day < 7 FROM wide"));
  }

  @Test
  void onlyAValueThatChangesAllTheTimeIsRefused() {
    RestlessResultRule rule = new RestlessResultRule();
    assertThatThrownBy(() -> rule.apply(view("SELECT now() - day FROM wide")))
        .hasMessageContaining("now()");
    assertLeaves(rule, view("SELECT current_date - day AS age, day < now() FROM wide"));
  }

  @Test
  void aRowThatIsOnlyComparedWithIsABound() {
    MovingBoundRule rule = new MovingBoundRule();
    assertRewrites(
        rule,
        view("SELECT k " + LARGEST + " WHERE x < most"),
        "π[$0](σ[$3](movingbound(π[$0, $1, $1](r), γ[; max($0)](bag))))");
    assertLeaves(rule, view("SELECT most " + LARGEST + " WHERE x < most"));
    assertLeaves(rule, view("SELECT k " + LARGEST + " WHERE x = most"));
    assertLeaves(rule, view("SELECT k FROM r, bag WHERE x < v"));
  }

  @Test
  void aBoundTakesTheChangesOfBothInputs() {
    RelNode select =
        new Stage(new MovingBoundRule()).run(view("SELECT k " + LARGEST + " WHERE x < most"));
    RelNode bound = select.getInput(0).getInput(0);
    assertRewrites(
        new DeltaMovingBoundRule(),
        new Delta(bound),
        "movingbound(Δ(π[$0, $1, $1](r)), Δ(γ[; max($0)](bag)))");
    assertLeaves(new DeltaMovingBoundRule(), new Delta(select));
  }

  private RelNode view(String sql) {
    return new Stage(new MergeRule(), new FlattenJoinRule(), new FoldConstantsRule())
        .run(tables.bindView(sql).root());
  }
}
