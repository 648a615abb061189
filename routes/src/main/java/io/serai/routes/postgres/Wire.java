package io.serai.routes.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads the fields of a replication message where they lie. */
final class Wire {
  private static final VarHandle SHORT = view(short[].class);
  private static final VarHandle INT = view(int[].class);
  private static final VarHandle LONG = view(long[].class);

  private Wire() {}

  static int int16(byte[] message, int at) {
    return (short) SHORT.get(message, at);
  }

  static int int32(byte[] message, int at) {
    return (int) INT.get(message, at);
  }

  static long int64(byte[] message, int at) {
    return (long) LONG.get(message, at);
  }

  static long oid(byte[] message, int at) {
    return Integer.toUnsignedLong(int32(message, at));
  }

  static String string(byte[] message, int at) {
    return new String(message, at, afterString(message, at) - 1 - at, UTF_8);
  }

  /** Where the field that follows a string starts. */
  static int afterString(byte[] message, int at) {
    int end = at;
    while (message[end] != 0) {
      end++;
    }
    return end + 1;
  }

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.BIG_ENDIAN);
  }
}
