package io.serai.benchmarks.streams;

import static io.serai.core.type.Type.BIGINT;
import static io.serai.core.type.Type.TEXT;
import static io.serai.core.type.Type.TIMESTAMP;

import io.serai.core.source.SourceTable;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The Nexmark auction site. Of every 50 events, one is a new person, three are auctions and the
 * rest are bids. They come a millisecond apart, so that time breaks every tie.
 */
record Nexmark(int events) implements GeneratedWorkload {
  static final int SIDE_ROWS = 10_000;

  private static final int SIDE = 0;
  private static final int PERSON = 1;
  private static final int AUCTION = 2;
  private static final int BID = 3;

  static List<View> views() {
    return View.listedIn("nexmark.sql", UnaryOperator.identity());
  }

  @Override
  public List<SourceTable> tables() {
    return List.of(
        Recording.table("side", true, "s_key", BIGINT, "s_value", TEXT),
        Recording.table(
            "person", true, "p_id", BIGINT, "p_name", TEXT, "p_city", TEXT, "p_state", TEXT,
            "p_time", TIMESTAMP),
        Recording.table(
            "auction",
            true,
            "a_id",
            BIGINT,
            "a_item",
            TEXT,
            "a_description",
            TEXT,
            "a_initial",
            BIGINT,
            "a_reserve",
            BIGINT,
            "a_time",
            TIMESTAMP,
            "a_expires",
            TIMESTAMP,
            "a_seller",
            BIGINT,
            "a_category",
            BIGINT,
            "a_extra",
            TEXT),
        Recording.table(
            "bid",
            false,
            "b_auction",
            BIGINT,
            "b_bidder",
            BIGINT,
            "b_price",
            BIGINT,
            "b_channel",
            TEXT,
            "b_url",
            TEXT,
            "b_time",
            TIMESTAMP,
            "b_extra",
            TEXT));
  }

  @Override
  public boolean onlyInserts() {
    return true;
  }

  @Override
  public Changes changes() {
    return new Site(new Recording(tables())).run(events);
  }

  @Override
  public String toString() {
    return "Nexmark with " + events + " events";
  }

  private static final class Site {
    private static final long START = Instant.parse("2026-03-01T07:59:00Z").toEpochMilli();
    private static final int ROUND = 50;
    private static final int AUCTIONS_A_ROUND = 3;
    private static final int OPEN_AUCTIONS = 100;
    private static final int ACTIVE_PEOPLE = 1000;

    /** The first of each so many people, and of each so many auctions, is the hot one. */
    private static final int HOT_EVERY = 100;

    private static final int CHANNELS = 10_000;
    private static final List<String> HOT_CHANNELS =
        List.of("Google", "Facebook", "Baidu", "Apple");
    private static final List<String> STATES = List.of("AZ", "CA", "ID", "OR", "WA", "WY");

    private final SplittableRandom random = new SplittableRandom(1);
    private final Recording stream;
    private final List<String> urls;
    private long people;
    private long auctions;

    Site(Recording stream) {
      this.stream = stream;
      this.urls = IntStream.range(0, CHANNELS).mapToObj(this::url).toList();
    }

    Changes run(int events) {
      for (int key = 0; key < SIDE_ROWS; key++) {
        stream.insert(SIDE, key, Integer.toString(key));
      }
      for (int event = 0; event < events; event++) {
        if (event % ROUND == 0) {
          person(START + event);
        } else if (event % ROUND <= AUCTIONS_A_ROUND) {
          auction(START + event);
        } else {
          bid(START + event);
        }
      }
      return stream;
    }

    private void person(long time) {
      String state = STATES.get(random.nextInt(STATES.size()));
      stream.insert(PERSON, people++, letters(5) + " " + letters(7), letters(9), state, time);
    }

    private void auction(long time) {
      long initial = price();
      long open = 1L + random.nextInt(2 * OPEN_AUCTIONS * ROUND / AUCTIONS_A_ROUND);
      stream.insert(
          AUCTION,
          auctions++,
          letters(12),
          letters(50),
          initial,
          initial + price(),
          time,
          time + open,
          somebody(),
          10 + random.nextInt(5),
          letters(390));
    }

    private void bid(long time) {
      boolean isHot = random.nextBoolean();
      int channel = random.nextInt(isHot ? HOT_CHANNELS.size() : CHANNELS);
      stream.insert(
          BID,
          oneOf(auctions, OPEN_AUCTIONS, 2),
          somebody(),
          price(),
          isHot ? HOT_CHANNELS.get(channel) : "channel-" + channel,
          urls.get(channel),
          time,
          letters(68));
    }

    private long somebody() {
      return oneOf(people, ACTIVE_PEOPLE, 4);
    }

    /** One time in {@code odds}, any of the latest ids or of ten yet to come; else the hot one. */
    private long oneOf(long count, int latest, int odds) {
      return random.nextInt(odds) == 0
          ? random.nextLong(Math.max(0, count - latest), count + 10)
          : (count - 1) / HOT_EVERY * HOT_EVERY;
    }

    /** Cents, from a dollar to a million. */
    private long price() {
      return Math.round(100 * Math.pow(10, 6 * random.nextDouble()));
    }

    private String url(int channel) {
      return "https://auctions.example/%s/%s/%s/item.htm?query=1%s"
          .formatted(
              letters(4),
              letters(4),
              letters(4),
              channel % 10 == 0 ? "" : "&channel_id=" + channel);
    }

    /** About so many. */
    private String letters(int length) {
      byte[] letters = new byte[length + random.nextInt(-length / 5, length / 5 + 1)];
      random.nextBytes(letters);
      for (int i = 0; i < letters.length; i++) {
        letters[i] = (byte) ('a' + (letters[i] & 0xFF) % 26);
      }
      return new String(letters, StandardCharsets.US_ASCII);
    }
  }
}
