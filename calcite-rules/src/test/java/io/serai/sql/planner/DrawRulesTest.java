package io.serai.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.sql.planner.draw.DeltaDrawRule;
import io.serai.sql.planner.draw.Draw;
import io.serai.sql.planner.rel.Delta;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

class DrawRulesTest extends RuleTestBase {
  @Test
  void eachNewRowGetsItsValue() {
    DeltaDrawRule rule = new DeltaDrawRule();
    RelNode change = rule.apply(new Delta(bound("SELECT random() FROM bag").getInput(0)));
    assertThat(change).isInstanceOf(Draw.class);
    assertThat(change.getInput(0)).isInstanceOf(Delta.class);
    assertLeaves(rule, new Delta(merged("SELECT v + 1 FROM bag")));
  }
}
