-- No row is near the present, so PostgreSQL's clock and Serai's give the same answers.
SELECT id FROM a WHERE day < current_date;
SELECT id FROM a WHERE day + k * 36500 > now() OR day IS NULL;
SELECT id FROM a WHERE day + k * 36500 BETWEEN current_date - 73000 AND localtimestamp + interval '150 years';
SELECT id FROM a WHERE current_date - day > k * 36500;
SELECT id FROM a WHERE now() - day::timestamptz <= k * interval '100 years';
SELECT id FROM a WHERE extract(epoch FROM now() - day) > k * 3e9;
SELECT s, count(*) FILTER (WHERE day < now() - interval '1 hour'), count(*) FILTER (WHERE day = current_date) AS today FROM a GROUP BY s;
SELECT b.id, a.id AS old FROM b LEFT JOIN a ON a.k = b.k AND a.day < now() - interval '1 day';
SELECT b.id, a.id AS old FROM a FULL JOIN b ON a.k = b.k AND a.day + b.span < now();
SELECT id FROM b WHERE NOT EXISTS (SELECT FROM a WHERE a.k = b.k AND a.day + interval '1 day' < now());
WITH p AS (SELECT now() - interval '7 days' AS since) SELECT id FROM a, p WHERE day < since;

-- Any other value of one row moves in the same way.
SELECT id FROM a WHERE d > (SELECT avg(d) FROM b);
SELECT id, n <= (SELECT max(n) FROM b), f >= (SELECT min(f) FROM a) AS other FROM a;
SELECT id FROM a WHERE k BETWEEN (SELECT min(x) FROM bag) AND (SELECT count(*) / 4 FROM line);
SELECT k FROM a GROUP BY k HAVING sum(d) > (SELECT sum(d) * 0.2 FROM a);
SELECT a.id, b.id AS other FROM a JOIN b USING (k), (SELECT max(x) AS most FROM bag) m WHERE a.d + b.d < most;
SELECT a.id FROM a, b WHERE b.id = 2 AND a.s < b.s;
SELECT id FROM a WHERE k = 2 AND d < 10 / (SELECT min(x) FROM bag);
