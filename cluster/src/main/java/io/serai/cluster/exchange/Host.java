package io.serai.cluster.exchange;

import io.serai.core.thread.Threads;
import io.serai.maintenance.dataflow.FellBehind;
import io.serai.maintenance.state.StateStore;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The stages that one member runs, of all lanes, and the store that they share. */
public final class Host {
  private final Map<Key, Stage> stages = new ConcurrentHashMap<>();
  private final StateStore state = StateStore.shared().limitedTo(this::scratchLimit);
  private volatile @Nullable Long scratchLimit;

  private record Key(UUID lane, int stage) {}

  /** Starts a stage on a thread of its own. It runs until the returned pipe ends. */
  public Pipe start(UUID lane, Post post) {
    Key key = new Key(lane, post.stage());
    Pipe pipe = new Pipe();
    Stage stage = new Stage(post, pipe, this);
    stages.put(key, stage);
    Threads.named("stage-" + post.stage())
        .newThread(
            () -> {
              try {
                stage.run();
              } finally {
                stages.remove(key);
              }
            })
        .start();
    return pipe;
  }

  public long stateBytes() {
    return state.bytes();
  }

  StateStore state() {
    return state;
  }

  void limitScratchTo(@Nullable Long bytes) {
    scratchLimit = bytes;
  }

  Stage stage(UUID lane, int number) {
    Stage stage = stages.get(new Key(lane, number));
    if (stage == null) {
      throw new FellBehind(Pipe.JOB_ENDED);
    }
    return stage;
  }

  private OptionalLong scratchLimit() {
    Long bytes = scratchLimit;
    return bytes == null ? OptionalLong.empty() : OptionalLong.of(bytes);
  }
}
