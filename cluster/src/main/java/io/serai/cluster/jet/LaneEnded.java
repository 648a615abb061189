package io.serai.cluster.jet;

import com.hazelcast.spi.exception.SilentException;
import java.util.concurrent.CancellationException;

/** Has Jet end a lane's job on every member, without a word in the log. */
final class LaneEnded extends CancellationException implements SilentException {
  private static final long serialVersionUID = 1L;
}
