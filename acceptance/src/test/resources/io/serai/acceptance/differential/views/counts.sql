-- LIMIT and OFFSET that are no constants
SELECT id FROM a ORDER BY k DESC, id LIMIT (SELECT count(*) / 2 FROM bag);
SELECT k, x FROM bag ORDER BY k, x OFFSET (SELECT count(*) FROM b WHERE flag) LIMIT 3;
SELECT k FROM bag ORDER BY k OFFSET 1 FETCH FIRST (SELECT count(*) FROM b WHERE flag) ROWS WITH TIES;
SELECT a.id, l.x FROM a, LATERAL (SELECT x FROM bag ORDER BY x LIMIT abs(a.k)) l;
SELECT id, ARRAY(SELECT x FROM bag WHERE bag.k = a.k ORDER BY x OFFSET abs(a.id) % 2) FROM ONLY a;
