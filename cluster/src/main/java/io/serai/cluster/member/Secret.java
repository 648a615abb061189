package io.serai.cluster.member;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.serai.core.error.SqlState;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;

/** What the members of a cluster share through its folder, and nobody else knows. */
final class Secret {
  private static final int BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final HashFunction signer;

  private Secret(byte[] key) {
    this.signer = Hashing.hmacSha256(key);
  }

  /** Reads the secret in a directory. The first member to ask makes both. */
  static Secret in(Path directory) {
    Path file = directory.resolve("secret");
    try {
      if (Files.notExists(file)) {
        create(file);
      }
      byte[] key = Files.readAllBytes(file);
      if (key.length != BYTES) {
        throw SqlState.DATA_CORRUPTED
            .error("the cluster's secret " + file + " is damaged")
            .hint("Stop all members and delete the file. The next to start makes another.");
      }
      return new Secret(key);
    } catch (IOException failure) {
      throw SqlState.IO_ERROR
          .error("cannot read or make the cluster's secret " + file)
          .detail(failure.toString())
          .hint("Run all members as one user, on a file system that has hard links.");
    }
  }

  static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** Tells nothing of the secret. It keeps versions apart, since plans and hashes travel. */
  String clusterName() {
    return signer
        .hashString("cluster of " + Secret.class.getPackage().getImplementationVersion(), UTF_8)
        .toString();
  }

  HashFunction signer() {
    return signer;
  }

  /** A link appears whole or not at all, and only one of several who try can make it. */
  private static void create(Path file) throws IOException {
    // A temporary file is readable by its owner alone.
    Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "draft", null);
    try {
      Files.write(draft, random(BYTES), StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException overtaken) {
      // The other member's secret is as good.
    } finally {
      Files.delete(draft);
    }
  }
}
