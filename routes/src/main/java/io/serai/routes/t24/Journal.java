package io.serai.routes.t24;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.memory.LongVector;
import io.serai.core.type.Type;
import io.serai.routes.load.Keys;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one transaction does to a table's records: in memory while it is little, then on disk. */
final class Journal implements AutoCloseable {
  private static final int CHARACTERS_IN_MEMORY = 1 << 20;

  private final Path folder;
  private final List<Change> recent = new ArrayList<>();

  private final Column[] sought = {new Column(Type.TEXT, 1)};
  private Keys ids = new Keys();

  /** For each of the ids, the number of its last change. */
  private LongVector latest = new LongVector();

  private @Nullable FileChannel file;
  private long spilled;
  private long characters;
  private boolean isWhole;

  /** A record's new text; null if it is deleted. */
  record Change(String id, @Nullable String xml) {}

  Journal(Path folder) {
    this.folder = folder;
  }

  /** Whether it has all the table's records, and the stored ones do not count. */
  boolean isWhole() {
    return isWhole;
  }

  /** How many records it changes. */
  long size() {
    return latest.size();
  }

  boolean changes(String id) {
    return ids.find(asKey(id), 0) != Keys.NONE;
  }

  /** Says that the table is emptied, or is about to be read again. */
  void startOver() {
    close();
    recent.clear();
    ids = new Keys();
    latest = new LongVector();
    characters = 0;
    isWhole = true;
  }

  void add(String id, @Nullable String xml) {
    int number = ids.add(asKey(id), 0);
    if (number == latest.size()) {
      latest.add(0);
    }
    latest.set(number, spilled + recent.size());
    recent.add(new Change(id, xml));
    characters += Long.SIZE + id.length() + (xml == null ? 0 : xml.length());
    if (characters > CHARACTERS_IN_MEMORY) {
      spill();
    }
  }

  /** Sends the last change of each record. */
  void forEach(Consumer<Change> sink) {
    long number = 0;
    if (file != null) {
      try {
        DataInputStream in =
            new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
        while (number < spilled) {
          send(new Change(read(in), in.readBoolean() ? read(in) : null), number++, sink);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    for (Change change : recent) {
      send(change, number++, sink);
    }
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
      file = null;
      spilled = 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void send(Change change, long number, Consumer<Change> sink) {
    if (latest.get(ids.find(asKey(change.id()), 0)) == number) {
      sink.accept(change);
    }
  }

  private Column[] asKey(String id) {
    sought[0].clear();
    sought[0].append(Words.of(id, sought[0].heap()));
    return sought;
  }

  /** The file has no name once it is open, so a kill leaves nothing behind. */
  private void spill() {
    try {
      if (file == null) {
        Path name = folder.resolve("t24-" + UUID.randomUUID());
        file = FileChannel.open(name, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
      }
      DataOutputStream out =
          new DataOutputStream(
              new BufferedOutputStream(Channels.newOutputStream(file.position(file.size()))));
      for (Change change : recent) {
        write(out, change.id());
        out.writeBoolean(change.xml() != null);
        if (change.xml() != null) {
          write(out, change.xml());
        }
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    spilled += recent.size();
    recent.clear();
    characters = 0;
  }

  private static void write(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static String read(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.readInt()), UTF_8);
  }
}
