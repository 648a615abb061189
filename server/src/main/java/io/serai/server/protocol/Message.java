package io.serai.server.protocol;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Texts;

/** One message from a client, whose fields are read in order. */
final class Message {
  static final char BIND = 'B';
  static final char CLOSE = 'C';
  static final char COPY_DATA = 'd';
  static final char COPY_DONE = 'c';
  static final char COPY_FAIL = 'f';
  static final char DESCRIBE = 'D';
  static final char EXECUTE = 'E';
  static final char FLUSH = 'H';
  static final char FUNCTION_CALL = 'F';
  static final char PARSE = 'P';
  static final char QUERY = 'Q';
  static final char SASL_RESPONSE = 'p';
  static final char SYNC = 'S';
  static final char TERMINATE = 'X';

  private final char type;
  private final byte[] body;
  private int position;

  Message(char type, byte[] body) {
    this.type = type;
    this.body = body;
  }

  char type() {
    return type;
  }

  byte[] body() {
    return body;
  }

  /** The same message, to be read from its start without moving this one on. */
  Message preview() {
    return new Message(type, body);
  }

  char character() {
    return (char) (body[skip(1)] & 0xFF);
  }

  int unsignedShort() {
    return character() << 8 | character();
  }

  int integer() {
    return unsignedShort() << 16 | unsignedShort();
  }

  /** A string that ends with a zero byte. */
  String string() {
    int end = position;
    while (end < body.length && body[end] != 0) {
      end++;
    }
    if (end == body.length) {
      throw malformed("invalid string in message");
    }
    String text = text(end - position);
    skip(1);
    return text;
  }

  String text(int length) {
    return length == 0 ? "" : Texts.decode(body, skip(length), length);
  }

  int remaining() {
    return body.length - position;
  }

  /** Passes over some bytes, and returns where in the {@link #body} they start. */
  int skip(int length) {
    if (length < 0 || length > remaining()) {
      throw malformed("insufficient data left in message");
    }
    position += length;
    return position - length;
  }

  /** Checks that every field has been read. */
  void end() {
    if (remaining() != 0) {
      throw malformed("invalid message format");
    }
  }

  static SeraiException malformed(String what) {
    return SqlState.PROTOCOL_VIOLATION.error(what);
  }
}
