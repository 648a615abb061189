package io.serai.benchmarks.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.streams.Measurement;
import io.serai.benchmarks.streams.SeraiRowByRow;
import io.serai.benchmarks.streams.View;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandLoopsTest {
  @Test
  void theLoopsAgreeWithStepsOfOneRow(@TempDir Path folder) throws Exception {
    TpchData data = TpchData.in(folder, 0.001).run();
    Map<View, Measurement> serai = new SeraiRowByRow(data, HandLoops.views()).run();
    new HandLoops(data)
        .run()
        .forEach(
            (view, loop) -> {
              assertThat(loop.contents().difference(serai.get(view).contents()))
                  .as(view.name())
                  .isEmpty();
              assertThat(loop.contents().difference(new Contents())).as(view.name()).isNotEmpty();
            });
  }
}
