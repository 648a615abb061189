package io.serai.benchmarks.operators;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class OneRowChangesTest {
  /** The run itself throws if a view is refused or wrong. */
  @Test
  void measuresEveryView() throws Exception {
    List<Subject> subjects = Subject.all();
    assertThat(new OneRowChanges(subjects, 100, 2).run())
        .hasSameSizeAs(subjects)
        .hasSizeGreaterThan(40)
        .allMatch(timing -> timing.small() > 0 && timing.large() > 0);
  }
}
