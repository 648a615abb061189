SELECT v FROM (VALUES ('{1,2}'::int[]), ('{}'), (NULL), ('{NULL}'), ('{1}'), ('{{1,2}}'), ('{{1},{2}}'), ('[0:1]={1,2}'), ('{-1,5}')) t (v) ORDER BY v;
SELECT (s, k) FROM b ORDER BY 1 DESC;
SELECT unnest(ARRAY[id, -id]) FROM emp ORDER BY 1 LIMIT 3;
SELECT id, generate_series(1, 2) FROM (SELECT id FROM emp ORDER BY id DESC) t;
