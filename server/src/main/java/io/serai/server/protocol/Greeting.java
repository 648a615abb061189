package io.serai.server.protocol;

/**
 * The first message of a connection that is not a request for encryption.
 *
 * @param code the protocol's version, or that of a cancel request
 */
record Greeting(int code, Message rest) {
  private static final int CANCEL_REQUEST = 1234 << 16 | 5678;
  private static final int SSL_REQUEST = 1234 << 16 | 5679;
  private static final int GSS_REQUEST = 1234 << 16 | 5680;

  /** Declines encryption as often as the client asks for it. */
  static Greeting read(Wire wire) {
    while (true) {
      Message message = wire.readStartup();
      int code = message.integer();
      if (code != SSL_REQUEST && code != GSS_REQUEST) {
        return new Greeting(code, message);
      }
      wire.write(new byte[] {'N'}, 1);
    }
  }

  boolean isCancelRequest() {
    return code == CANCEL_REQUEST;
  }
}
