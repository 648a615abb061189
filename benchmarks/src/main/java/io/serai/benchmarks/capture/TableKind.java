package io.serai.benchmarks.capture;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** A table {@code t} to load, whose columns are made from the row's number {@code i}. */
enum TableKind {
  NARROW("3 numbers", 1, "id", "i::bigint AS id, hashint4(i) % 100000 AS a, i % 7 AS b"),
  SHUFFLED(
      "3 numbers, keys out of order",
      1,
      "id",
      "i::bigint * 48271 % 2147483647 AS id, hashint4(i) % 100000 AS a, i % 7 AS b"),
  KEYLESS("3 numbers out of order, no key", 1, "", SHUFFLED.columns),
  WIDE(
      "41 mixed columns",
      10,
      "id",
      IntStream.range(0, 8)
          .mapToObj(
              n ->
                  """
                  hashint4(i + #) AS n#, (random() * 1000)::numeric(12, 2) AS m#, random() AS f#,
                  nullif('label ' || (i + #) % 50, 'label 0') AS s#,
                  timestamptz '2024-01-01' + (i + #) * interval '1.5 s' AS t#
                  """
                      .replace("#", Integer.toString(n)))
          .collect(joining(", ", "i AS id, ", ""))),
  TEXT(
      "text under a uuid",
      4,
      "id",
      """
      md5(i::text)::uuid AS id, 'user' || i || '@example.org' AS address,
      'Dear customer ' || i % 9973 || ', your parcel ' || to_hex(hashint4(i))
        || repeat(' is on its way, and should be with you soon.', 1 + i % 5) AS body
      """),
  LINEITEM(
      "like TPC-H's lineitem",
      3,
      "orderkey, linenumber",
      """
      (i / 4)::bigint AS orderkey, abs(hashint4(i) % 200000) AS partkey,
      abs(hashint4(-i) % 10000) AS suppkey, i % 4 AS linenumber,
      (1 + i % 50)::numeric(15, 2) AS quantity, (random() * 100000)::numeric(15, 2) AS price,
      (random() / 10)::numeric(15, 2) AS discount, (random() / 12)::numeric(15, 2) AS tax,
      chr(65 + i % 3)::char(1) AS returnflag, chr(70 + i % 2)::char(1) AS linestatus,
      date '1992-01-01' + abs(hashint4(i) % 2500) AS shipdate,
      date '1992-02-01' + abs(hashint4(i) % 2490) AS commitdate,
      date '1992-03-01' + abs(hashint4(i) % 2480) AS receiptdate,
      (ARRAY['DELIVER IN PERSON', 'NONE', 'COLLECT COD'])[1 + i % 3]::char(25) AS instruction,
      (ARRAY['AIR', 'RAIL', 'TRUCK', 'SHIP'])[1 + i % 4]::char(10) AS shipmode,
      ('slyly final ' || to_hex(hashint4(i)) || left(' deposits sleep', i % 15))::varchar(44) AS note
      """);

  private final String description;
  private final int divisor;
  private final String key;
  private final String columns;

  TableKind(String description, int divisor, String key, String columns) {
    this.description = description;
    this.divisor = divisor;
    this.key = key;
    this.columns = columns;
  }

  String description() {
    return description;
  }

  /** How many of its rows stand for so many of a narrow table. */
  int rowsFor(int narrowRows) {
    return narrowRows / divisor;
  }

  String creation(int rows) {
    return "CREATE TABLE t AS SELECT %s FROM generate_series(1, %d) i".formatted(columns, rows)
        + (key.isEmpty() ? "" : "; ALTER TABLE t ADD PRIMARY KEY (" + key + ")");
  }
}
