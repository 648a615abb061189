-- Arrays and rows as values and as keys
SELECT id, ARRAY[k, id] || k AS v, (ARRAY[s, c::text])[k] AS e, k = ANY (ARRAY[id, 2] || id) AS found, a::text AS whole FROM a;
SELECT ARRAY[n, d] = '{1,1}' AS ones, count(*) AS c FROM a GROUP BY ARRAY[n, d];
SELECT k, count(DISTINCT (n, c)) AS d, min(ARRAY[id, k]) AS least FROM a GROUP BY k;
SELECT a.id, b.id AS other FROM a JOIN b ON ARRAY[a.n, a.d] = ARRAY[b.n, b.d];
SELECT a.id, b.id AS other FROM a JOIN b ON b.k = ANY (array_remove(ARRAY[a.k, a.id], 1));
SELECT a.id, bag::text AS whole FROM a LEFT JOIN bag USING (k);
-- Set-returning functions
SELECT id, i, place FROM a, generate_series(1, k % 5) WITH ORDINALITY g (i, place);
SELECT x, letter FROM bag LEFT JOIN LATERAL string_to_table(s, NULL) letter ON true;
SELECT x, i FROM bag LEFT JOIN generate_series(0, k % 4) i ON i <> x;
SELECT unnest(ARRAY[k, x]) AS v, count(*) AS c FROM bag GROUP BY 1;
SELECT k, unnest(array_agg(x ORDER BY x)) AS x, generate_series(1, 2) AS i FROM bag GROUP BY k;
SELECT bag.x, a.id FROM bag, unnest(ARRAY[bag.k, bag.x]) u JOIN a ON a.id = u;
SELECT i, count(k) AS c FROM generate_series(0, 5) i LEFT JOIN bag ON k = i GROUP BY i;
SELECT id, (SELECT max(u) FROM unnest(ARRAY[id, k]) u) AS most FROM a;
SELECT x, generate_series(0, 3, k) AS i FROM bag;
