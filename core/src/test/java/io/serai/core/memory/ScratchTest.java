package io.serai.core.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  private static final int LARGE = 1 << 19;

  @Test
  void blocksStartAsZerosAndNeverOverlap() {
    List<Longs> blocks = IntStream.of(1, 7, 100_000, LARGE, 3).mapToObj(Scratch::longs).toList();
    for (Longs block : blocks) {
      assertThat(IntStream.range(0, block.length()).mapToLong(block::get)).containsOnly(0L);
      block.fill(0, block.length(), block.length());
    }
    for (Longs block : blocks) {
      assertThat(block.isOnHeap()).isFalse();
      assertThat(List.of(block.get(0), block.get(block.length() - 1)))
          .containsOnly((long) block.length());
    }
  }

  @Test
  void leavesNoFileAndKeepsAnInterrupt(@TempDir Path directory) {
    Runnable end = Scratch.useDirectory(directory);
    Thread.currentThread().interrupt();
    try {
      Longs block = Scratch.longs(LARGE);
      block.set(LARGE - 1, 5);
      assertThat(block.get(LARGE - 1)).isEqualTo(5);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
      end.run();
    }
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void fewBlocksThatLiveLongKeepLittleDisk() throws InterruptedException {
    long before = Scratch.bytes();
    List<Longs> kept = new ArrayList<>();
    for (int i = 0; i < 1024; i++) {
      Longs block = Scratch.longs(8 << 10);
      if (i % 256 == 0) {
        kept.add(block);
      }
    }
    long most = before + (8 << 20);
    for (int tries = 0; tries < 100 && Scratch.bytes() > most; tries++) {
      System.gc();
      Thread.sleep(50);
    }

    assertThat(Scratch.bytes()).isLessThanOrEqualTo(most);
    assertThat(kept).allMatch(block -> block.get(0) == 0);
  }

  @Test
  void saysWhenTheDiskRefuses(@TempDir Path directory) {
    Runnable end = Scratch.useDirectory(directory.resolve("missing"));
    try {
      assertThatThrownBy(() -> Scratch.longs(LARGE))
          .isInstanceOfSatisfying(
              SeraiException.class,
              error -> assertThat(error.problem().state()).isEqualTo(SqlState.DISK_FULL));
    } finally {
      end.run();
    }
  }

  @Test
  void anAllowanceMovesWhatDoesNotFit() {
    Allowance allowance = new Allowance(100_000);
    Longs first = allowance.longs(10_000);
    Longs second = allowance.longs(10_000);
    first.set(9, 42);
    second.copyFrom(first, 10);

    assertThat(first.isOnHeap()).isTrue();
    assertThat(second.isOnHeap()).isFalse();
    assertThat(second.get(9)).isEqualTo(42);
  }
}
