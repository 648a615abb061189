package io.serai.benchmarks.run;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.Callable;

/** Values in files, by which the JVMs of a run hand each other their work. */
public final class Serialized {
  private static final int BUFFER_BYTES = 1 << 20;

  private Serialized() {}

  /** A run that is cut short leaves the file whole, or not at all. */
  public static void write(Path file, Object value) {
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    try {
      try (ObjectOutputStream out =
          new ObjectOutputStream(
              new BufferedOutputStream(Files.newOutputStream(partial), BUFFER_BYTES))) {
        out.writeObject(value);
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What a file holds, after a job has put its result there if the file was missing. */
  public static <T> T kept(Path file, Class<T> type, Callable<T> job) throws Exception {
    if (!Files.exists(file)) {
      write(file, job.call());
    }
    return read(file, type);
  }

  public static <T> T read(Path file, Class<T> type) {
    try (ObjectInputStream in =
        new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES))) {
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("cannot read " + file + "; remove it to start afresh", e);
    }
  }
}
