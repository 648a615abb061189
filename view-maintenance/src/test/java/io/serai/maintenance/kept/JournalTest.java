package io.serai.maintenance.kept;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.maintenance.Bag;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class JournalTest {
  private static final long TABLE = 1;
  private static final List<Integer> COLUMNS = List.of(1, 2);
  private static final long LIMIT = 80 * change(0).bytes();

  private final Journal journal = new Journal(LIMIT);

  @Test
  void keepsWhatIsHeldUntilTheLimit() {
    try (Journal.Hold hold = journal.hold(Set.of(TABLE), 0)) {
      commitEach(1, 70);
      assertThat(journal.between(TABLE, 0, 70, COLUMNS)).hasSize(70);
      commitEach(71, 100);
      assertThat(journal.isCompleteAfter(TABLE, 0)).isFalse();
      assertThat(journal.between(TABLE, 30, 100, COLUMNS)).hasSize(70);
    }
  }

  @Test
  void keepsLessOfWhatNobodyHolds() {
    commitEach(1, 70);
    assertThat(journal.between(TABLE, 65, 70, COLUMNS)).hasSize(5);
    assertThatThrownBy(() -> journal.between(TABLE, 50, 70, COLUMNS))
        .hasMessageContaining("has changed too much");
  }

  @Test
  void keepsAnOpenCommitWhole() {
    LongStream.rangeClosed(1, 70).forEach(at -> journal.add(TABLE, change(at)));
    assertThat(journal.between(TABLE, 0, 70, COLUMNS)).hasSize(70);
  }

  @Test
  void aChangeWithoutANeededColumnIsOfNoUse() {
    commitEach(1, 1);
    assertThatThrownBy(() -> journal.between(TABLE, 0, 1, List.of(3)))
        .hasMessageContaining("has changed too much");
  }

  private void commitEach(long first, long last) {
    for (long at = first; at <= last; at++) {
      journal.add(TABLE, change(at));
      journal.endCommit(at);
    }
  }

  private static Change change(long timestamp) {
    return new Change(timestamp, timestamp, COLUMNS, Bag.of("1|1").toBatch(FakeSource.TYPES));
  }
}
