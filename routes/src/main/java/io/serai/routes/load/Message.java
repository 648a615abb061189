package io.serai.routes.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.routes.record.Input;
import io.serai.routes.record.RecordReader;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Map;

/**
 * A small input, held in memory.
 *
 * @param origin where it came from, such as a topic with its partition and offset
 * @param deletes whether its records only name keys to remove, as the key of a tombstone does
 * @param own what each of its rows holds in columns of the connector's own, by their names
 * @param continues whether it belongs to the same transaction of its source as the one before it
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public record Message(
    String origin,
    byte[] body,
    RecordReader reader,
    boolean deletes,
    Map<String, String> own,
    boolean continues)
    implements Input {

  public Message(String origin, byte[] body, RecordReader reader, boolean deletes) {
    this(origin, body, reader, deletes, Map.of(), false);
  }

  public Message continuing() {
    return new Message(origin, body, reader, deletes, own, true);
  }

  @Override
  public String name() {
    return origin;
  }

  @Override
  public InputStream open() {
    return new ByteArrayInputStream(body);
  }

  Item item(long micros, boolean keepsHistory) {
    return new Item(
        new Stamp(origin, micros),
        deletes,
        own,
        null,
        null,
        records -> reader.read(this, records),
        () -> new String(body, UTF_8),
        keepsHistory && !continues);
  }
}
