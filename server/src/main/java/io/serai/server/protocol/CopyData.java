package io.serai.server.protocol;

import io.serai.core.error.SqlState;
import java.io.InputStream;

/** The CopyData messages of a client, as one stream that ends with CopyDone. */
final class CopyData extends InputStream {
  private final Inbox inbox;
  private final Runnable check;
  private Message current = new Message(Message.COPY_DATA, new byte[0]);

  /** The check is run while the client sends nothing, and ends the wait by throwing. */
  CopyData(Inbox inbox, Runnable check) {
    this.inbox = inbox;
    this.check = check;
  }

  @Override
  public int read() {
    return hasMore() ? current.character() : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, current.remaining());
    System.arraycopy(current.body(), current.skip(count), target, offset, count);
    return count;
  }

  private boolean hasMore() {
    while (current.type() != Message.COPY_DONE && current.remaining() == 0) {
      Message next = inbox.take(check);
      switch (next.type()) {
        case Message.COPY_DATA, Message.COPY_DONE -> current = next;
        case Message.COPY_FAIL ->
            throw SqlState.QUERY_CANCELED.error("COPY from stdin failed: " + next.string());
        // A driver sends these after every Execute, without knowing that it is a COPY.
        case Message.SYNC, Message.FLUSH -> {}
        default ->
            throw Message.malformed(
                "unexpected message type 0x%02X during COPY from stdin"
                    .formatted((int) next.type()));
      }
    }
    return current.type() != Message.COPY_DONE;
  }
}
