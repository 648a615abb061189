-- filter [any item]
SELECT id, price * 2 AS twice FROM item WHERE price % 4 > 0;

-- inner join [any item]
SELECT item.id, size FROM item JOIN box ON box.id = item.box;
-- left join [any box]
SELECT item.id, size FROM item LEFT JOIN box ON box.id = item.box;
-- left join, one key for all [any item]
SELECT item.id, size FROM box LEFT JOIN item ON box.id = price / 2000000;
-- full join [any box]
SELECT item.id, size FROM item FULL JOIN box ON box.id = item.box AND price > size * 100000;
-- semi join, one key for all [any item]
SELECT id FROM box WHERE id IN (SELECT price / 2000000 FROM item);
-- anti join [any box]
SELECT id FROM item WHERE NOT EXISTS (SELECT FROM box WHERE box.id = item.box);
-- NOT IN [any item]
SELECT id FROM box WHERE id NOT IN (SELECT price FROM item);
-- null-safe join [any item]
SELECT item.id, size FROM item JOIN box ON first IS NOT DISTINCT FROM parent;
-- range join, a point changes [any item]
SELECT item.id, size FROM item JOIN box ON item.id BETWEEN first AND last;
-- range join, an interval changes [any box]
SELECT item.id, size FROM item JOIN box ON item.id BETWEEN first AND last;

-- correlated scalar subquery [any item]
SELECT id FROM item a WHERE price > (SELECT avg(price) FROM item b WHERE b.box = a.box);
-- correlated EXISTS with an inequality [any item]
SELECT id FROM item a WHERE EXISTS (SELECT FROM item b WHERE b.box = a.box AND b.price > a.price);
-- LATERAL with LIMIT [any item]
SELECT box.id, price FROM box, LATERAL (SELECT price FROM item WHERE item.box = box.id ORDER BY price LIMIT 2) cheapest;
-- comparison with a moving average [any item]
SELECT id FROM item WHERE price > (SELECT avg(price) FROM item);

-- count, sum and avg [any item]
SELECT box, count(*), sum(price), avg(price) FROM item GROUP BY box;
-- min and max, one group [first item]
SELECT min(price), max(price) FROM item;
-- count(DISTINCT), one group [any item]
SELECT count(DISTINCT price) FROM item;
-- variance and bool_and, one group [any item]
SELECT variance(price), bool_and(price > 5) FROM item;
-- percentile, one group [any item]
SELECT percentile_cont(0.9) WITHIN GROUP (ORDER BY price) FROM item;
-- mode, one group [any item]
SELECT mode() WITHIN GROUP (ORDER BY price / 3) FROM item;
-- string_agg [any item]
SELECT box, string_agg(price::text, ',' ORDER BY id) FROM item GROUP BY box;
-- grouping sets [any item]
SELECT box, id % 2 AS side, sum(price), max(price) FROM item GROUP BY CUBE (1, 2);

-- UNION [any item]
SELECT price FROM item UNION SELECT first FROM box;
-- INTERSECT [any item]
SELECT box FROM item INTERSECT SELECT id FROM box;
-- EXCEPT ALL [any item]
SELECT box FROM item EXCEPT ALL SELECT id FROM box;
-- recursion [any item]
WITH RECURSIVE chain AS (
  SELECT id, id AS root FROM item WHERE parent IS NULL
  UNION SELECT item.id, root FROM item JOIN chain ON parent = chain.id)
SELECT * FROM chain;

-- LIMIT and OFFSET [first item]
SELECT id, price FROM item ORDER BY price, id LIMIT 1000 OFFSET 5000;
-- top 3 of each group [any item]
SELECT * FROM (SELECT id, box, rank() OVER (PARTITION BY box ORDER BY price) FROM item) t WHERE rank <= 3;
-- DISTINCT ON, two partitions [last item]
SELECT DISTINCT ON (id % 2) id, price FROM item ORDER BY id % 2, at DESC;

-- ranks in small partitions [any item]
SELECT id, dense_rank() OVER w, cume_dist() OVER w FROM item WINDOW w AS (PARTITION BY box ORDER BY price);
-- row_number and rank, one partition [last item]
SELECT id, row_number() OVER w, rank() OVER w FROM item WINDOW w AS (ORDER BY id);
-- ntile, one partition [any item]
SELECT id, ntile(10) OVER (ORDER BY price) FROM item;
-- lag and lead, one partition [any item]
SELECT id, lag(price) OVER w, lead(price) OVER w FROM item WINDOW w AS (ORDER BY id);
-- running sum, one partition [last item]
SELECT id, sum(price) OVER (ORDER BY id) FROM item;
-- running max and first_value, one partition [any item]
SELECT id, max(price) OVER w, first_value(price) OVER w FROM item WINDOW w AS (ORDER BY id);
-- sum over ROWS, one partition [any item]
SELECT id, sum(price) OVER (ORDER BY id ROWS 5 PRECEDING) FROM item;
-- min over RANGE, one partition [any item]
SELECT id, min(price) OVER (ORDER BY at RANGE '5 minutes' PRECEDING) FROM item;
-- max of the whole, one partition [any item]
SELECT id, max(price) OVER () FROM item;

-- time filter [any item]
SELECT id FROM item WHERE at > now() - interval '100 years';
-- unnest [any item]
SELECT id, tag FROM item, unnest(tags) tag;
