package io.serai.routes.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.error.SeraiException;
import io.serai.core.source.SourceTable;
import io.serai.routes.feed.Json;
import io.serai.routes.kafka.ChangeEvent.Kind;
import io.serai.routes.load.Message;
import io.serai.routes.option.Options;
import io.serai.routes.record.Input;
import io.serai.routes.record.RecordReader;
import io.serai.routes.record.Records;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A topic of Debezium's change events, in JSON. Each is parsed once, however often it is read. */
final class DebeziumDecoder implements Decoder {
  static final List<String> OPTIONS = EventRows.OPTIONS;

  private static final String OLD_KEY = "__debezium.oldkey";

  private final ChangeEvent.Parser parser = new ChangeEvent.Parser();
  private final OwnColumns.Messages messages = new OwnColumns.Messages();
  private final EventRows rows;
  private final String note;
  private SourceFields fields = SourceFields.NONE;
  private Map<String, ConnectType> newestTypes = Map.of();

  /** The message before this one in its batch, if that was a delete. */
  private @Nullable ConsumerRecord<byte[], byte[]> lastDelete;

  private String lastTransaction = "";

  DebeziumDecoder(SourceTable table, Options options) {
    if (!options.text("load").orElse("upsert").equalsIgnoreCase("upsert")) {
      throw options.invalidValue("load").hint("Change events are always applied by their key.");
    }
    rows = new EventRows(table, options);
    note = table.localId() + "/fields";
  }

  @Override
  public void recall(Map<String, String> notes) {
    String noted = notes.get(note);
    fields = noted == null ? SourceFields.NONE : Json.read(noted, SourceFields.class);
  }

  @Override
  public void see(SourceTable table) {
    rows.see(table);
    lastDelete = null;
  }

  @Override
  public void decode(ConsumerRecord<byte[], byte[]> record, Output out)
      throws InterruptedException {
    byte[] body = record.value() == null ? new byte[0] : record.value();
    ChangeEvent event;
    SourceFields newer;
    try {
      event = parser.parse(record.key(), record.value());
      if (event.kind() == Kind.TOMBSTONE
          && (followsDelete(record.key()) || !rows.hasKeyIn(event))) {
        return;
      }
      newer = newerFields(event, record.partition());
    } catch (SeraiException cause) {
      out.add(message(record, body, rejection(body, cause)));
      lastDelete = null;
      return;
    }
    if (newer != null) {
      out.reshape(
          (table, transaction) -> {
            new Reshaping(newer, OwnColumns.origin(record), table)
                .apply(event.types(), transaction);
            transaction.note(note, Json.write(newer));
          });
      fields = newer;
    }
    Header oldKey = record.headers().lastHeader(OLD_KEY);
    boolean isMove = oldKey == null ? lastDelete != null : followsDelete(oldKey.value());
    Message message = message(record, body, rowsOf(event, record.partition(), isMove, body));
    if (continues(event, isMove, record.key())) {
      message = message.continuing();
    }
    lastTransaction = event.transaction();
    lastDelete = event.kind() == Kind.DELETE ? record : null;
    if (event.kind() == Kind.TRUNCATE) {
      out.truncate(message);
    } else {
      out.add(message);
    }
  }

  @Override
  public RecordReader reader() {
    return new RecordReader() {
      @Override
      public void read(Input input, Records records) throws IOException {
        try (InputStream body = input.open()) {
          reread(new String(body.readAllBytes(), UTF_8), "", records);
        }
      }

      @Override
      public void reread(String raw, String key, Records records) {
        byte[] body = raw.getBytes(UTF_8);
        ChangeEvent event = parser.parse(key.getBytes(UTF_8), raw.isEmpty() ? null : body);
        rowsOf(event, -1, false, body).accept(records);
      }
    };
  }

  /** The two halves of a change of key are one transaction, even if they do not name it. */
  private boolean continues(ChangeEvent event, boolean isMove, byte @Nullable [] key) {
    return event.transaction().isEmpty()
        ? isMove && event.kind() == Kind.INSERT && !followsDelete(key)
        : event.transaction().equals(lastTransaction);
  }

  private Consumer<Records> rowsOf(ChangeEvent event, int partition, boolean isMove, byte[] body) {
    SourceFields newer = fields.isNewerThan(event, partition) ? fields : null;
    try {
      return rows.of(event, newer, isMove, () -> new String(body, UTF_8));
    } catch (SeraiException cause) {
      return rejection(body, cause);
    }
  }

  private @Nullable SourceFields newerFields(ChangeEvent event, int partition) {
    Map<String, ConnectType> types = event.types();
    boolean hasRow = event.kind() != Kind.TOMBSTONE && event.kind() != Kind.TRUNCATE;
    if (!hasRow
        || types.isEmpty()
        || types.equals(newestTypes)
        || fields.isNewerThan(event, partition)) {
      return null;
    }
    if (types.keySet().equals(Set.copyOf(fields.names()))) {
      newestTypes = types;
      return null;
    }
    // An event that is not of this table must not take its columns away.
    rows.checkKey(event);
    SourceFields newer = fields.then(event, partition);
    newestTypes = types;
    return newer;
  }

  private boolean followsDelete(byte @Nullable [] key) {
    if (lastDelete == null || lastDelete.key() == null || key == null) {
      return false;
    }
    return Arrays.equals(lastDelete.key(), key)
        || parser.parse(lastDelete.key(), null).key().equals(parser.parse(key, null).key());
  }

  private static Consumer<Records> rejection(byte[] body, SeraiException cause) {
    return records -> records.malformed(1, new String(body, UTF_8), cause);
  }

  /** The key is the context in which a rejected event is read again. */
  private Message message(
      ConsumerRecord<byte[], byte[]> record, byte[] body, Consumer<Records> rows) {
    String key = record.key() == null ? "" : new String(record.key(), UTF_8);
    Consumer<Records> inContext =
        records -> {
          records.context(key);
          rows.accept(records);
        };
    return messages.of(record, body, new Replay(inContext), false);
  }
}
