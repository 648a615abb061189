package io.serai.acceptance.demand;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small source: 20 shops, and 400 sales that are an hour apart. */
final class Shop {
  static final Schema SCHEMA =
      new Schema(ZoneId.of("Europe/London"))
          .with("shop", "id int NOT NULL, town text, note text", List.of("id"))
          .with(
              "sale",
              "id bigint NOT NULL, shop int, amount numeric(8,2), at timestamptz, local timestamp, day date",
              List.of("id"))
          .with("offer", "id int NOT NULL, low numeric(8,2), high numeric(8,2)", List.of("id"));

  /** The clocks go forward on the eleventh day. */
  private static final Instant FIRST_SALE = Instant.parse("2024-03-21T00:00:00Z");

  static final State START = start();

  private Shop() {}

  /** Sale {@code n} has that amount, and is made in hour {@code n}. */
  static String sale(int n) {
    String local = hour(n).toString().replace("Z", "");
    return "%d|%d|%d|%s|%s|%s".formatted(n, n % 20, n, hour(n), local, local.split("T", -1)[0]);
  }

  static State at(State state, int hour, int minutes) {
    return state.at(
        SCHEMA.value("'" + hour(hour).plus(Duration.ofMinutes(minutes)) + "'::timestamptz"));
  }

  /** Makes changes such as {@code "+shop 7|Leeds|NULL"}. */
  static State edit(State state, String... changes) {
    State edited = state;
    for (String change : changes) {
      String[] parts = change.substring(1).split(" ", 2);
      edited =
          edited.with(
              SCHEMA.id(parts[0]), SCHEMA.row(parts[0], parts[1]), change.startsWith("+") ? 1 : -1);
    }
    return edited;
  }

  static Trial trial(String sql, State first) {
    return new Trial(sql, SCHEMA.view(sql), first, Runnable::run);
  }

  static List<String> describe(List<Trial.Read> reads) {
    return reads.stream()
        .map(it -> SCHEMA.describe(it.relation(), it.selection()) + ": " + it.rows())
        .toList();
  }

  private static Instant hour(int n) {
    return FIRST_SALE.plus(Duration.ofHours(n));
  }

  private static State start() {
    Stream<String> shops =
        IntStream.range(0, 20).mapToObj(n -> "+shop %d|t%d|NULL".formatted(n, n % 5));
    Stream<String> sales = IntStream.range(0, 400).mapToObj(n -> "+sale " + sale(n));
    Stream<String> offers =
        IntStream.range(0, 40).mapToObj(n -> "+offer %d|%d|%d".formatted(n, 10 * n, 10 * n + 9));
    String[] rows = Stream.of(shops, sales, offers).flatMap(it -> it).toArray(String[]::new);
    return at(edit(new State(SCHEMA), rows), 100, 10);
  }
}
