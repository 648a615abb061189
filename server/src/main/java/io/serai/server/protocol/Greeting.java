package io.serai.server.protocol;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * The first message of a connection that is not a request for encryption.
 *
 * @param code the protocol's version, or that of a cancel request
 */
public record Greeting(int code, Message rest) {
  private static final int CANCEL_REQUEST = 1234 << 16 | 5678;
  private static final int SSL_REQUEST = 1234 << 16 | 5679;
  private static final int GSS_REQUEST = 1234 << 16 | 5680;
  private static final int REQUEST_BYTES = 8;
  private static final byte DECLINED = 'N';

  /**
   * Answers a client that is kept waiting, if it has asked for encryption: JDBC waits only 5
   * seconds for that answer. Nothing else that a client may send first is so short, so nothing else
   * is read.
   */
  public static void declineEncryption(SocketChannel client) throws IOException {
    InputStream in = client.socket().getInputStream();
    if (in.available() == REQUEST_BYTES) {
      if (asksForEncryption(ByteBuffer.wrap(in.readNBytes(REQUEST_BYTES)).getInt(Integer.BYTES))) {
        client.socket().getOutputStream().write(DECLINED);
      } else {
        client.close();
      }
    }
  }

  /** Declines encryption as often as the client asks for it. */
  static Greeting read(Wire wire) {
    while (true) {
      Message message = wire.readStartup();
      int code = message.integer();
      if (!asksForEncryption(code)) {
        return new Greeting(code, message);
      }
      wire.write(new byte[] {DECLINED}, 1);
    }
  }

  boolean isCancelRequest() {
    return code == CANCEL_REQUEST;
  }

  private static boolean asksForEncryption(int code) {
    return code == SSL_REQUEST || code == GSS_REQUEST;
  }
}
