-- Outer joins that the key decides
padded: SELECT a.id, a.k, b.id AS b_id, b.s FROM a LEFT JOIN b ON a.k = b.k;
SELECT bag.*, a.s AS other FROM a RIGHT JOIN bag ON a.k = bag.k;
SELECT x.k, x.s, y.k AS other, y.x FROM bag x FULL JOIN bag y ON x.k = y.x;
SELECT a.n, b.n AS other FROM a FULL JOIN b ON a.n = b.n;
SELECT a.f, a.c, b.f AS f2, b.c AS c2 FROM a LEFT JOIN b ON a.f = b.f AND a.c = b.c;
SELECT a.id, b.id AS b_id FROM a LEFT JOIN b ON a.k = b.k AND a.d > 1 AND b.flag;
SELECT a.id, b.id AS b_id FROM a FULL JOIN b ON a.k = b.k AND a.d > 1 AND b.flag;
SELECT a.id, bag.x FROM a LEFT JOIN bag ON true;
SELECT a.id, bag.x FROM a LEFT JOIN bag ON a.k > 1;
SELECT a.id, bag.x FROM a FULL JOIN bag ON false;
SELECT a.id, one.v, one.w FROM a LEFT JOIN (SELECT k, 1 AS v, coalesce(x, 0) + 1 AS w FROM bag) one ON one.k = a.k + 1;

-- Other conditions
SELECT a.id, b.id AS b_id FROM a LEFT JOIN b ON a.k = b.k AND a.d <> b.d;
SELECT a.id, bag.x FROM a LEFT JOIN bag ON a.k = bag.k OR a.s = bag.s;
SELECT x.*, y.s AS other FROM bag x FULL JOIN bag y ON x.k = y.k AND x.x <> y.x;
SELECT a.s, b.s AS other FROM a FULL JOIN b ON a.k = b.k AND a.s || b.s LIKE '%a%';

-- Null-safe keys
SELECT a.id, b.id AS b_id FROM a JOIN b ON a.k IS NOT DISTINCT FROM b.k;
SELECT a.id, b.id AS b_id FROM a LEFT JOIN b ON a.n IS NOT DISTINCT FROM b.n AND a.k = b.k;
SELECT a.id, bag.x FROM a, b, bag WHERE NOT a.k IS DISTINCT FROM b.k AND (b.k = bag.k OR (bag.k IS NULL AND b.k IS NULL));
SELECT a.id, bag.x FROM a, b, bag WHERE a.k IS NOT DISTINCT FROM b.k AND b.k = bag.k;
SELECT a.id, b.s FROM a JOIN b ON a.id = b.id AND a.s IS NOT DISTINCT FROM b.s;

-- USING and NATURAL
SELECT * FROM bag LEFT JOIN line USING (x);
SELECT k, s, a.id FROM a RIGHT JOIN bag USING (k, s);
merged: SELECT k, a.id, b.id AS b_id, x FROM a FULL JOIN b USING (k) FULL JOIN bag USING (k);
SELECT k, count(*) FROM (SELECT k FROM a FULL JOIN bag USING (k)) t GROUP BY k;
SELECT * FROM bag NATURAL FULL JOIN line;

-- Nesting
SELECT a.id, line.pos, b.s FROM a LEFT JOIN line ON line.a_id = a.id LEFT JOIN b ON b.id = line.b_id;
SELECT a.id, line.pos, b.s FROM a LEFT JOIN (line JOIN b ON b.id = line.b_id) ON line.a_id = a.id;
SELECT a.id, bag.x, b.s FROM a FULL JOIN (bag LEFT JOIN b ON b.k = bag.x) ON bag.k = a.k;
SELECT p.id, m.x FROM padded p LEFT JOIN merged m ON m.b_id = p.b_id JOIN bag ON bag.k = p.k;
SELECT a.id, bag.x FROM a LEFT JOIN line ON line.a_id = a.id LEFT JOIN b ON b.id = line.b_id JOIN bag ON bag.k = b.k;
SELECT a.id, line.pos, b.s, x.x FROM a JOIN line ON line.x = a.k LEFT JOIN b ON b.k = a.k LEFT JOIN bag x ON x.k = line.pos;
SELECT bag.s, EXISTS (SELECT FROM b WHERE b.k = a.k) FROM bag JOIN a ON a.k = bag.k WHERE NOT EXISTS (SELECT FROM line WHERE line.x = bag.x);

-- Filters above
SELECT a.id FROM a LEFT JOIN line ON line.a_id = a.id WHERE line.a_id IS NULL;
SELECT x.* FROM bag x LEFT JOIN bag y ON x.k = y.k AND x.x <> y.x WHERE y.k IS NULL;
SELECT a.id FROM a LEFT JOIN b ON a.k = b.k WHERE b.s IS NULL;
SELECT a.id, b.d FROM a LEFT JOIN b ON a.k = b.k WHERE a.k < 3 AND (b.d > 1 OR b.flag);
SELECT a.id, b.d FROM a FULL JOIN b ON a.k = b.k WHERE b.d > 1;
SELECT a.id, b.d FROM a FULL JOIN b ON a.k = b.k WHERE coalesce(b.d, a.d) > 1;
SELECT line.pos FROM line LEFT JOIN a ON a.id = line.a_id LEFT JOIN b ON b.id = line.b_id;

-- Aggregates above
SELECT n, count(*) FROM (SELECT a.id, count(line.pos) AS n FROM a LEFT JOIN line ON line.a_id = a.id AND line.x > 0 GROUP BY a.id) t GROUP BY n;
SELECT a.s, count(*), count(bag.x) AS xs, sum(bag.x), min(bag.s) FROM a LEFT JOIN bag ON bag.k = a.k GROUP BY a.s;
SELECT count(*), sum(coalesce(bag.x, 1)) FROM a LEFT JOIN bag ON bag.k = a.k;
SELECT count(*), max(line.d) FROM b LEFT JOIN line ON line.b_id = b.id;
SELECT a.id, t.* FROM a LEFT JOIN (SELECT b_id, count(*), count(b_id) AS ids, avg(d), count(DISTINCT x) AS xs, array_agg(d ORDER BY d) FROM line GROUP BY b_id) t ON t.b_id = a.id;
SELECT line.pos, line.x FROM a, line WHERE a.id = line.a_id AND a.k = 1 AND a.s = 'a' AND line.x <= (SELECT avg(x) FROM line WHERE a_id = a.id);

-- Ranges
SELECT a.id, b.id AS b_id FROM a JOIN b ON a.k < b.k;
SELECT a.id, b.id AS b_id FROM a JOIN b ON a.k = b.k AND a.n >= b.n;
SELECT a.id, bag.s FROM a JOIN bag ON a.k BETWEEN bag.k AND bag.x;
SELECT a.id, bag.s FROM a LEFT JOIN bag ON a.k BETWEEN bag.k AND bag.x;
SELECT a.id, bag.s FROM a RIGHT JOIN bag ON a.k > bag.k AND a.k < bag.x;
SELECT a.id, b.id AS b_id FROM a FULL JOIN b ON a.k = b.k AND a.f <= b.f AND a.s > b.s;
SELECT x.*, y.s AS other FROM bag x JOIN bag y ON x.k <= y.x AND y.k <= x.x;
SELECT x.* FROM bag x LEFT JOIN bag y ON x.k = y.k AND y.x > x.x WHERE y.k IS NULL;
SELECT a.id, line.pos FROM a JOIN line ON line.x BETWEEN a.k - 1 AND a.k + 1 JOIN b ON b.id = line.b_id;
SELECT x.id, y.id AS other FROM a x LEFT JOIN a y ON y.day BETWEEN x.day - 1 AND x.day + 30;
SELECT a.id, b.id AS b_id FROM a JOIN b ON a.n > b.n - 1 AND a.n < b.n + 1 AND a.c <= b.c;

-- INTERSECT and EXCEPT
SELECT k, s FROM bag INTERSECT SELECT k, s FROM a;
SELECT k, s FROM bag EXCEPT SELECT k, s FROM b;
SELECT k FROM bag INTERSECT ALL SELECT x FROM bag;
SELECT k FROM bag EXCEPT ALL SELECT k FROM a EXCEPT ALL SELECT b_id FROM line;
SELECT count(*) FROM (SELECT n FROM a INTERSECT ALL SELECT n FROM b) t;
SELECT count(*) FROM (SELECT f FROM a EXCEPT SELECT f FROM b) t;
SELECT * FROM (SELECT k, x FROM bag EXCEPT ALL SELECT k, id FROM a) t WHERE k > 0;
SELECT k FROM a UNION SELECT k FROM b INTERSECT SELECT k FROM bag EXCEPT SELECT x FROM line;
