package io.serai.routes.kafka;

import io.serai.core.type.Type;
import io.serai.routes.load.Message;
import io.serai.routes.message.Bodies;
import io.serai.routes.record.Input;
import io.serai.routes.record.RecordReader;
import io.serai.routes.record.Records;
import it.unimi.dsi.fastutil.objects.Object2ObjectArrayMap;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Adds the columns that say where in Kafka a row came from to what a reader describes.
 *
 * @param isKeyed whether the message's key is the table's
 */
record OwnColumns(RecordReader reader, boolean isKeyed) implements RecordReader {
  static final String KEY = "_key";

  private static final String TOPIC = "_topic";
  private static final String PARTITION = "_partition";
  private static final String OFFSET = "_offset";
  private static final String TIMESTAMP = "_timestamp";
  private static final int COUNT = 5;

  /** Makes records into messages for the loader. */
  static final class Messages {
    private long lastTime = -1;
    private String lastTimeText = "";

    /** The record, with this in place of its value. */
    Message of(
        ConsumerRecord<byte[], byte[]> record, byte[] body, RecordReader reader, boolean deletes) {
      Map<String, String> own = new Object2ObjectArrayMap<>(COUNT);
      own.put(TOPIC, record.topic());
      own.put(PARTITION, Integer.toString(record.partition()));
      own.put(OFFSET, Long.toString(record.offset()));
      if (record.key() != null) {
        own.put(KEY, Bodies.text(record.key()));
      }
      if (record.timestamp() >= 0) {
        own.put(TIMESTAMP, text(record.timestamp()));
      }
      return new Message(origin(record), body, reader, deletes, own, false);
    }

    /** In a busy topic, many records share a millisecond. */
    private String text(long time) {
      if (time != lastTime) {
        lastTime = time;
        lastTimeText = Instant.ofEpochMilli(time).toString();
      }
      return lastTimeText;
    }
  }

  static String origin(ConsumerRecord<?, ?> record) {
    return record.topic() + '-' + record.partition() + '@' + record.offset();
  }

  @Override
  public void describe(Records records) {
    reader.describe(records);
    Records.Part main = records.main();
    main.ownField(TOPIC, Type.TEXT);
    main.ownField(PARTITION, Type.INTEGER);
    main.ownField(OFFSET, Type.BIGINT);
    main.ownField(TIMESTAMP, Type.TIMESTAMPTZ);
    int key = main.ownField(KEY, Type.TEXT);
    if (isKeyed) {
      main.key(List.of(key));
    }
  }

  @Override
  public void read(Input input, Records records) throws IOException {
    reader.read(input, records);
  }

  @Override
  public void reread(String raw, String context, Records records) throws IOException {
    reader.reread(raw, context, records);
  }
}
