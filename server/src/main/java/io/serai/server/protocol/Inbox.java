package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import org.jspecify.annotations.Nullable;

/** The messages of a client that has logged in, with a look at the next one. */
final class Inbox {
  private final Wire wire;
  private @Nullable Message next;

  Inbox(Wire wire) {
    this.wire = wire;
  }

  Message take() {
    Message message = next == null ? read() : next;
    next = null;
    return message;
  }

  Message peek() {
    if (next == null) {
      next = read();
    }
    return next.preview();
  }

  /** As {@link #take()}, with a check that is run now and then until the message begins. */
  Message take(Runnable check) {
    if (next == null) {
      wire.awaitMessage(check);
    }
    return take();
  }

  /** Throws if the client has gone. */
  void checkConnected() {
    wire.poll();
  }

  private Message read() {
    try {
      return wire.read(Limits.MESSAGE_BYTES);
    } catch (OutOfMemoryError e) {
      // Half a message has been read, so the next one cannot be found.
      throw wire.end(SeraiException.from(e));
    }
  }
}
