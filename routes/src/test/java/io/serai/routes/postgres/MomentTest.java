package io.serai.routes.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MomentTest {
  @Test
  void theStreamsIdsAreUnderstoodAcrossAWraparound() {
    long wrap = 3L << 32;
    Moment moment = new Moment(wrap + 10, Set.of(wrap - 2, wrap + 5), 0);
    assertThat(
            Stream.of(0xFFFF_FFF0L, 0xFFFF_FFFEL, 0xFFFF_FFFFL, 4L, 5L, 9L, 10L, 11L)
                .filter(moment::includes))
        .containsExactly(0xFFFF_FFF0L, 0xFFFF_FFFFL, 4L, 9L);

    Moment justBefore = new Moment(wrap - 5, Set.of(), 0);
    assertThat(
            Stream.of(0xFFFF_FFF0L, 0xFFFF_FFFFL, 4L, Moment.LONG_AGO).filter(justBefore::includes))
        .containsExactly(0xFFFF_FFF0L, Moment.LONG_AGO);
  }
}
