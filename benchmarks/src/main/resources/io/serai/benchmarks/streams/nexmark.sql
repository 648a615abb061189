-- q0
SELECT b_auction, b_bidder, b_price, b_time, b_extra FROM bid

-- q1
SELECT b_auction, b_bidder, 0.908 * b_price, b_time, b_extra FROM bid

-- q2
SELECT b_auction, b_price FROM bid WHERE b_auction % 123 = 0

-- q3
SELECT p_name, p_city, p_state, a_id FROM auction JOIN person ON a_seller = p_id
WHERE a_category = 10 AND p_state IN ('OR', 'ID', 'CA')

-- q4
SELECT a_category, floor(avg(won)) FROM (
  SELECT a_category, max(b_price) AS won FROM auction JOIN bid ON a_id = b_auction
  WHERE b_time BETWEEN a_time AND a_expires GROUP BY a_id, a_category) closed
GROUP BY a_category

-- q5
WITH panes AS (
  SELECT b_auction, date_bin(INTERVAL '2 seconds', b_time, TIMESTAMP '2000-01-01') AS pane, count(*) AS bids
  FROM bid GROUP BY 1, 2),
counts AS (
  SELECT b_auction, pane - back * INTERVAL '2 seconds' AS opens, CAST(sum(bids) AS bigint) AS bids
  FROM panes, (VALUES (0), (1), (2), (3), (4)) hops (back) GROUP BY 1, 2)
SELECT b_auction, bids FROM counts
JOIN (SELECT opens, max(bids) AS most FROM counts GROUP BY opens) hottest USING (opens)
WHERE bids = most
-- Flink
WITH counts AS (
  SELECT b_auction, window_start, window_end, count(*) AS bids
  FROM HOP(TABLE bid_timed, DESCRIPTOR(b_time), INTERVAL '2' SECOND, INTERVAL '10' SECOND)
  GROUP BY b_auction, window_start, window_end)
SELECT b_auction, bids FROM counts c
JOIN (SELECT window_start, window_end, max(bids) AS most FROM counts GROUP BY window_start, window_end) h
  ON c.window_start = h.window_start AND c.window_end = h.window_end AND bids = most

-- q6
SELECT a_seller, floor(avg(b_price) OVER (PARTITION BY a_seller ORDER BY b_time ROWS 10 PRECEDING))
FROM (
  SELECT a_seller, b_price, b_time, row_number() OVER (PARTITION BY a_id ORDER BY b_price DESC, b_time) AS place
  FROM auction JOIN bid ON a_id = b_auction WHERE b_time BETWEEN a_time AND a_expires) ranked
WHERE place = 1

-- q7
SELECT b_auction, b_price, b_bidder, b_time, b_extra FROM bid
JOIN (
  SELECT date_bin(INTERVAL '10 seconds', b_time, TIMESTAMP '2000-01-01') AS opens, max(b_price) AS highest
  FROM bid GROUP BY 1) tops
  ON b_price = highest AND date_bin(INTERVAL '10 seconds', b_time, TIMESTAMP '2000-01-01') = opens
-- Flink
SELECT b_auction, b_price, b_bidder, b_time, b_extra FROM (
  SELECT *, row_number() OVER (PARTITION BY window_start, window_end ORDER BY b_price DESC) AS place
  FROM TUMBLE(TABLE bid_timed, DESCRIPTOR(b_time), INTERVAL '10' SECOND))
WHERE place = 1

-- q8
SELECT p_id, p_name, opens
FROM (SELECT DISTINCT p_id, p_name, date_bin(INTERVAL '10 seconds', p_time, TIMESTAMP '2000-01-01') AS opens FROM person) p
JOIN (SELECT DISTINCT a_seller, date_bin(INTERVAL '10 seconds', a_time, TIMESTAMP '2000-01-01') AS sold FROM auction) a
  ON p_id = a_seller AND opens = sold
-- Flink
SELECT p_id, p_name, p.window_start
FROM (
  SELECT p_id, p_name, window_start, window_end
  FROM TUMBLE(TABLE person_timed, DESCRIPTOR(p_time), INTERVAL '10' SECOND)
  GROUP BY p_id, p_name, window_start, window_end) p
JOIN (
  SELECT a_seller, window_start, window_end
  FROM TUMBLE(TABLE auction_timed, DESCRIPTOR(a_time), INTERVAL '10' SECOND)
  GROUP BY a_seller, window_start, window_end) a
  ON p_id = a_seller AND p.window_start = a.window_start AND p.window_end = a.window_end

-- q9
SELECT a_id, a_item, a_description, a_initial, a_reserve, a_time, a_expires, a_seller, a_category, a_extra,
  b_auction, b_bidder, b_price, b_time, b_extra
FROM (
  SELECT auction.*, b_auction, b_bidder, b_price, b_time, b_extra,
    row_number() OVER (PARTITION BY a_id ORDER BY b_price DESC, b_time) AS place
  FROM auction JOIN bid ON a_id = b_auction WHERE b_time BETWEEN a_time AND a_expires) ranked
WHERE place = 1

-- q11
SELECT b_bidder, count(*), min(b_time), max(b_time) + INTERVAL '10 seconds' FROM (
  SELECT b_bidder, b_time, sum(begins) OVER (PARTITION BY b_bidder ORDER BY b_time) AS visit FROM (
    SELECT b_bidder, b_time,
      CASE WHEN b_time <= lag(b_time) OVER (PARTITION BY b_bidder ORDER BY b_time) + INTERVAL '10 seconds'
        THEN 0 ELSE 1 END AS begins
    FROM bid) marked) numbered
GROUP BY b_bidder, visit
-- Flink
SELECT b_bidder, count(*), window_start, window_end
FROM SESSION(TABLE bid_timed PARTITION BY b_bidder, DESCRIPTOR(b_time), INTERVAL '10' SECOND)
GROUP BY b_bidder, window_start, window_end

-- q13
SELECT b_auction, b_bidder, b_price, b_time, s_value FROM bid JOIN side ON b_auction % 10000 = s_key
-- Flink
CREATE FUNCTION side_value AS 'io.serai.benchmarks.streams.NexmarkFunctions$SideValue';
SELECT b_auction, b_bidder, b_price, b_time, side_value(b_auction % 10000) FROM bid

-- q14
SELECT b_auction, b_bidder, 0.908 * b_price,
  CASE WHEN extract(HOUR FROM b_time) BETWEEN 8 AND 18 THEN 'dayTime'
    WHEN extract(HOUR FROM b_time) <= 6 OR extract(HOUR FROM b_time) >= 20 THEN 'nightTime' ELSE 'otherTime' END,
  b_time, b_extra, length(b_extra) - length(replace(b_extra, 'c', ''))
FROM bid WHERE 0.908 * b_price > 1000000 AND 0.908 * b_price < 50000000
-- Flink
CREATE FUNCTION count_c AS 'io.serai.benchmarks.streams.NexmarkFunctions$CountC';
SELECT b_auction, b_bidder, 0.908 * b_price,
  CASE WHEN hour(b_time) BETWEEN 8 AND 18 THEN 'dayTime'
    WHEN hour(b_time) <= 6 OR hour(b_time) >= 20 THEN 'nightTime' ELSE 'otherTime' END,
  b_time, b_extra, count_c(b_extra)
FROM bid WHERE 0.908 * b_price > 1000000 AND 0.908 * b_price < 50000000

-- q15
SELECT CAST(b_time AS date),
  count(*), count(*) FILTER (WHERE b_price < 10000),
  count(*) FILTER (WHERE b_price >= 10000 AND b_price < 1000000), count(*) FILTER (WHERE b_price >= 1000000),
  count(DISTINCT b_bidder), count(DISTINCT b_bidder) FILTER (WHERE b_price < 10000),
  count(DISTINCT b_bidder) FILTER (WHERE b_price >= 10000 AND b_price < 1000000),
  count(DISTINCT b_bidder) FILTER (WHERE b_price >= 1000000),
  count(DISTINCT b_auction), count(DISTINCT b_auction) FILTER (WHERE b_price < 10000),
  count(DISTINCT b_auction) FILTER (WHERE b_price >= 10000 AND b_price < 1000000),
  count(DISTINCT b_auction) FILTER (WHERE b_price >= 1000000)
FROM bid GROUP BY CAST(b_time AS date)

-- q16
SELECT b_channel, CAST(b_time AS date), max(CAST(100 * extract(HOUR FROM b_time) + extract(MINUTE FROM b_time) AS int)),
  count(*), count(*) FILTER (WHERE b_price < 10000),
  count(*) FILTER (WHERE b_price >= 10000 AND b_price < 1000000), count(*) FILTER (WHERE b_price >= 1000000),
  count(DISTINCT b_bidder), count(DISTINCT b_bidder) FILTER (WHERE b_price < 10000),
  count(DISTINCT b_bidder) FILTER (WHERE b_price >= 10000 AND b_price < 1000000),
  count(DISTINCT b_bidder) FILTER (WHERE b_price >= 1000000),
  count(DISTINCT b_auction), count(DISTINCT b_auction) FILTER (WHERE b_price < 10000),
  count(DISTINCT b_auction) FILTER (WHERE b_price >= 10000 AND b_price < 1000000),
  count(DISTINCT b_auction) FILTER (WHERE b_price >= 1000000)
FROM bid GROUP BY b_channel, CAST(b_time AS date)

-- q17
SELECT b_auction, CAST(b_time AS date),
  count(*), count(*) FILTER (WHERE b_price < 10000),
  count(*) FILTER (WHERE b_price >= 10000 AND b_price < 1000000), count(*) FILTER (WHERE b_price >= 1000000),
  min(b_price), max(b_price), floor(avg(b_price)), sum(b_price)
FROM bid GROUP BY b_auction, CAST(b_time AS date)

-- q18
SELECT b_auction, b_bidder, b_price, b_channel, b_url, b_time, b_extra
FROM (SELECT *, row_number() OVER (PARTITION BY b_bidder, b_auction ORDER BY b_time DESC) AS place FROM bid) ranked
WHERE place = 1
-- Flink
SELECT b_auction, b_bidder, b_price, b_channel, b_url, b_time, b_extra
FROM (SELECT *, row_number() OVER (PARTITION BY b_bidder, b_auction ORDER BY b_time DESC) AS place FROM bid_timed)
WHERE place = 1

-- q19
SELECT b_auction, b_bidder, b_price, b_channel, b_url, b_time, b_extra, place
FROM (SELECT *, row_number() OVER (PARTITION BY b_auction ORDER BY b_price DESC, b_time) AS place FROM bid) ranked
WHERE place <= 10

-- q20
SELECT b_auction, b_bidder, b_price, b_channel, b_url, b_time, b_extra,
  a_item, a_description, a_initial, a_reserve, a_time, a_expires, a_seller, a_category, a_extra
FROM bid JOIN auction ON b_auction = a_id WHERE a_category = 10

-- q21
SELECT b_auction, b_bidder, b_price, b_channel,
  CASE lower(b_channel) WHEN 'apple' THEN '0' WHEN 'google' THEN '1' WHEN 'facebook' THEN '2' WHEN 'baidu' THEN '3'
    ELSE regexp_substr(b_url, '(&|^)channel_id=([^&]*)', 1, 1, '', 2) END
FROM bid
WHERE lower(b_channel) IN ('apple', 'google', 'facebook', 'baidu')
  OR regexp_substr(b_url, '(&|^)channel_id=([^&]*)', 1, 1, '', 2) IS NOT NULL
-- Flink
SELECT b_auction, b_bidder, b_price, b_channel,
  CASE lower(b_channel) WHEN 'apple' THEN '0' WHEN 'google' THEN '1' WHEN 'facebook' THEN '2' WHEN 'baidu' THEN '3'
    ELSE regexp_extract(b_url, '(&|^)channel_id=([^&]*)', 2) END
FROM bid
WHERE lower(b_channel) IN ('apple', 'google', 'facebook', 'baidu')
  OR regexp_extract(b_url, '(&|^)channel_id=([^&]*)', 2) IS NOT NULL

-- q22
SELECT b_auction, b_bidder, b_price, b_channel, split_part(b_url, '/', 4), split_part(b_url, '/', 5), split_part(b_url, '/', 6)
FROM bid
-- Flink
SELECT b_auction, b_bidder, b_price, b_channel, split_index(b_url, '/', 3), split_index(b_url, '/', 4), split_index(b_url, '/', 5)
FROM bid
