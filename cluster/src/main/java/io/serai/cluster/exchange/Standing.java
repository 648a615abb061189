package io.serai.cluster.exchange;

import io.serai.core.error.Problem;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the leader last heard of one channel's fragment. Any thread may ask for its size. */
final class Standing {
  private final Map<Integer, Status> byMember = new ConcurrentHashMap<>();
  private @Nullable Throwable failure;

  void hear(int member, Status status) {
    byMember.put(member, status);
    failure = failure == null ? status.failure() : failure;
  }

  @Nullable Throwable failure() {
    return failure;
  }

  @Nullable Problem rowError() {
    for (Status status : byMember.values()) {
      if (status.rowError() != null) {
        return status.rowError();
      }
    }
    return null;
  }

  long stateBytes() {
    return byMember.values().stream().mapToLong(Status::stateBytes).sum();
  }
}
