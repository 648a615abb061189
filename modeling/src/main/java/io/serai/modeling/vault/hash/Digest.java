package io.serai.modeling.vault.hash;

import io.serai.catalog.vault.Hashing;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Ascii;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** Appends digests to a column as lower-case hexadecimal text. An instance serves one thread. */
final class Digest {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final MessageDigest function;
  private final byte[] digest;

  Digest(Hashing.Algorithm algorithm) {
    try {
      function = MessageDigest.getInstance(algorithm == Hashing.Algorithm.MD5 ? "MD5" : "SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has " + algorithm, e);
    }
    digest = new byte[function.getDigestLength()];
  }

  /** The characters in a hash. */
  int length() {
    return 2 * digest.length;
  }

  void append(Heap text, Column hashes) {
    function.update(text.bytes(), 0, text.size());
    try {
      function.digest(digest, 0, digest.length);
    } catch (DigestException e) {
      throw new IllegalStateException("the buffer has the digest's length", e);
    }
    appendHex(hashes);
  }

  void appendZero(Column hashes) {
    Arrays.fill(digest, (byte) 0);
    appendHex(hashes);
  }

  /** {@link java.util.HexFormat} would make a string for each row. */
  private void appendHex(Column hashes) {
    int offset = hashes.heap().allocate(length());
    byte[] bytes = hashes.heap().bytes();
    for (int at = 0; at < digest.length; at += Integer.BYTES) {
      LONGS.set(bytes, offset + 2 * at, Ascii.hexDigitsOf((int) INTS.get(digest, at)));
    }
    hashes.append(Words.reference(offset, length()));
  }
}
