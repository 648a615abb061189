package io.serai.storage.encoding;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** The CRC-32C that guards every stored byte. */
public final class Checksum {
  private Checksum() {}

  public static int of(ByteBuffer bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes.duplicate());
    return (int) crc.getValue();
  }
}
