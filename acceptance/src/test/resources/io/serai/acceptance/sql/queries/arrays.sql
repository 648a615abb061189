-- Text, in and out
SELECT '{1, 2 ,NULL,null}'::int[], ' { } '::int[],  '[0:1]={1,2}'::int[], '[2]={1,2}'::int[], '[-1:-1][2:3] = {{1,2}}'::int[];
SELECT '{a b , "c,d", "", "NULL", N\ULL, \ x\ , "q\"\\", é}'::text[], ARRAY['{', ' ', 'null', E'\n', '(a)'];
SELECT '{abcdef}'::varchar(3)[], '{a}'::char(3)[], '{1.005}'::numeric(4,2)[], '{1}'::_int4, '{1}'::int ARRAY, '{{1}}'::int[3][4];
SELECT ARRAY[b], ARRAY[i2], ARRAY[i8], ARRAY[n], ARRAY[f4], ARRAY[f8], ARRAY[c], ARRAY[v], ARRAY[by], ARRAY[d], ARRAY[tm], ARRAY[ts], ARRAY[tz], ARRAY[iv], ARRAY[u], ARRAY[j], ARRAY[jb] FROM kinds;
-- Constructors and casts
SELECT ARRAY[k, x, 1.5], ARRAY[s, 'z'], ARRAY[NULL], ARRAY[]::date[], ARRAY['1', x::text]::int[] FROM a;
SELECT ARRAY[[k, 1], [x, 2]], ARRAY[ARRAY[k], '{7}'], ARRAY[[k], [2.5]]::text[], ARRAY[ARRAY[]::int[], NULL] FROM a;
SELECT v::text[], v::float8[], v::numeric(5,1)[], v::text, v::text::bigint[], v::boolean[], v::text[]::char(1)[] FROM (SELECT ARRAY[k, x] FROM a) t (v);
SELECT CASE WHEN k = 1 THEN ARRAY[k] ELSE ARRAY[1.5] END, coalesce(NULL, ARRAY[s], '{}'), greatest(ARRAY[k], '{2}'), nullif(ARRAY[k], '{1}') FROM a;
SELECT ARRAY[k] FROM a UNION SELECT ARRAY[k] FROM b UNION SELECT ARRAY[k] FROM c;
-- Subscripts
SELECT v[1], v[2], v[k], v[0], v[NULL], v[1][1], v[1.6], v['2'], v[2:], v[:1], v[:], v[3:2], v[k:NULL], (v[2:3])[1] FROM (SELECT k, ARRAY[-1, x, k] v FROM a) t;
SELECT v[1][2], v[0], v[1:1], v[1][2:3], v[0:0][3], v[1:1][1:1][1:1], v[:][3:] FROM (VALUES ('[0:1][2:3]={{1,2},{3,4}}'::int[])) t (v);
SELECT jb['b'], jb['b'][1], jb['b'][-1], jb['none'][0] FROM kinds;
-- ANY and ALL
SELECT k = ANY (v), k <> ALL (v), k < ANY (v), k >= ALL (v), k::numeric = ANY (v) FROM a, (VALUES ('{1,3}'::int[]), ('{}'), (NULL), ('{2,NULL}'), ('{{1},{2}}')) t (v);
SELECT k = ANY ('{1,2}'), k = ALL ('{}'), k = ANY (NULL), k = SOME (ARRAY[x, 2]), s LIKE ANY ('{p%,_q}'), s NOT ILIKE ALL (ARRAY['P', 'Q']) FROM a;
SELECT name LIKE ANY (v), name ~ ALL (v) FROM emp, (VALUES (ARRAY['A%', 'n']), (ARRAY['o'])) t (v);
SELECT id FROM emp WHERE hired < ANY (string_to_array('2020-01-01 10:00,' || hired, ',')::timestamptz[]);
SELECT k, k = ANY (array_fill(2, '{2000}')), k <> ALL (array_fill(2, '{2000}') || 3), k = ANY (array_fill(1, '{2000}') || NULL::int) FROM a;
SELECT code = ANY (string_to_array('SA,' || id, ',')::bpchar[]), name = ANY (string_to_array(name, ',')) FROM dept;
-- Equality, order and keys
SELECT count(*) FROM (VALUES ('{1.0,NULL}'::numeric[]), ('{1.00,NULL}'), ('[0:1]={1,NULL}'), ('{{1,NULL}}')) t (v) GROUP BY v;
SELECT count(DISTINCT v) FROM (VALUES (ARRAY[0::float8]), ('{-0}'), ('{NaN}'), ('{NaN}')) t (v);
SELECT count(*) FROM (SELECT ARRAY[k] v FROM c) l JOIN (SELECT ARRAY[k]::numeric(9,3)[] v FROM a) r USING (v);
SELECT min(ARRAY[k, x]), max(ARRAY[s]), count(DISTINCT (k, x)), count(DISTINCT a) FROM a;
SELECT (SELECT ARRAY[j] FROM kinds WHERE b), (SELECT ROW(j, 1) FROM kinds WHERE b), (SELECT ARRAY[k] FROM b WHERE k = 9);
-- Functions whose arguments have other types
SELECT ARRAY[k] || 1.5, 2::bigint || ARRAY[k], ARRAY[k] || '{5}', ARRAY[s] || 'x'::text, ARRAY[k] || NULL, array_append(NULL, k), array_cat(ARRAY[k], ARRAY[0.5]) FROM a;
SELECT array_position(ARRAY[s, 'q'], 'q'), array_remove(ARRAY[k, x], NULL), array_replace(ARRAY[k], 1, 2.5), ARRAY[s] @> '{p}', concat(ARRAY[k], ROW(s)) FROM a;
SELECT v @> v[2:], v[2:] @> v, v[:50] && v[51:], v[:50] && v[50:] FROM (SELECT array_agg(n * 37 % 101) FROM generate_series(1, 100) n) t (v);
-- Rows
SELECT ROW(), ROW(k), (k, s), ROW('a b', '', NULL, 'q"\', ARRAY['x y'], ROW(s, '(')), ARRAY[ROW(k, s)], ROW(a.*, 1) FROM a;
SELECT e::text, (e).name, (e.*)::text, e IS NULL, e IS NOT NULL, e IS DISTINCT FROM NULL, (ROW(id, -1)).f2, row_to_json(e) FROM emp e;
SELECT (r).*, (r).f1, r IS NULL, r IS NOT NULL, r = r, r < s, r IS NOT DISTINCT FROM s FROM (SELECT (k, x) r, (2, 0) s FROM a) t;
SELECT (v[1]).s, (u).k FROM (SELECT ARRAY[a] v, unnest(ARRAY[a]) u FROM a) t;
SELECT count(*) FROM (SELECT (k, 1) FROM c UNION SELECT (k::numeric, 1) FROM a) t;
SELECT d.id, e::text, to_json(e), count(e) OVER () FROM dept d LEFT JOIN emp e ON e.dept = d.id;
SELECT a::text, b::text FROM a FULL JOIN b USING (k);
SELECT t::text, n::text FROM dept LEFT JOIN ((SELECT NULL::int) t (v) LEFT JOIN nothing n ON true) ON id = 1;
SELECT (SELECT to_jsonb(d) ->> 'name') FROM dept d;
WITH RECURSIVE r (id, w) AS (SELECT 1, '' UNION SELECT r.id + 1, d::text FROM r LEFT JOIN dept d USING (id) WHERE id < 5) TABLE r;
WITH RECURSIVE r (path) AS (SELECT ARRAY[1] UNION ALL SELECT path || id FROM r, dept WHERE id <> ALL (path)) TABLE r;
-- Functions in FROM
SELECT * FROM generate_series(1, 3), generate_series(5, 1, -2) g, generate_series(1, 2) WITH ORDINALITY h (n);
SELECT * FROM generate_series(2147483646, 2147483647) a, generate_series(-9223372036854775807, -9223372036854775808, -1) b;
SELECT * FROM generate_series(0.10, 1, 0.3) a, generate_series(1.5, 3) b;
SELECT * FROM generate_series(timestamp '2024-01-31', '2024-05-01', '1 mon') a, generate_series(date '2024-03-02', date '2024-03-01', '-12 hours') b;
SELECT generate_series(1, NULL), generate_series(2, 1), unnest(NULL::int[]);
SELECT k, n, o FROM a, generate_series(1, k) WITH ORDINALITY g (n, o);
SELECT k, n, o FROM a LEFT JOIN LATERAL generate_series(2, k) WITH ORDINALITY g (n, o) ON true;
SELECT k, n FROM a LEFT JOIN unnest(ARRAY[k, x]) n ON n > 2;
SELECT a.k, y, n FROM a, b JOIN generate_series(1, a.k) n ON n = b.k;
SELECT n, count(k) FROM generate_series(0, 3) n LEFT JOIN a ON k = n GROUP BY n;
SELECT * FROM a, unnest(ARRAY[k, x], ARRAY[s]) WITH ORDINALITY;
SELECT * FROM ROWS FROM (generate_series(1, 2), upper('a'), json_to_record('{"n":1}') AS (n int)) WITH ORDINALITY;
SELECT * FROM dept, lower(name), length(name) l, coalesce(budget, 0) c (v), string_to_array(name, 'e') parts, generate_subscripts(parts, 1, true) i;
SELECT e, e.value, e ->> 0, key FROM kinds, jsonb_array_elements(jb -> 'b') e, jsonb_each(jb);
SELECT * FROM json_to_recordset('[{"a":1,"b":"x"},{"b":"y"}]') AS t (a int, b text), unnest(ARRAY[(1, 2)]) u (p int, q int);
SELECT u.* FROM (SELECT array_agg(d) v FROM dept d) t, unnest(v) u;
SELECT k, (SELECT sum(n) FROM unnest(ARRAY[k, x]) n), EXISTS (SELECT generate_series(2, k)) FROM a;
SELECT * FROM generate_series(1, (SELECT max(k) FROM a));
-- Functions in the select list
SELECT k, generate_series(1, k), unnest(ARRAY[s, 'z']) || '!', 10 * generate_series(1, generate_series(1, 2)) FROM a;
SELECT unnest(array_agg(DISTINCT k)), count(*) FROM a;
SELECT unnest(ARRAY[k, x]) v, count(*) FROM a GROUP BY v;
SELECT DISTINCT generate_series(1, k) FROM a;
SELECT generate_series(1, 2), count(*) OVER () FROM a;
SELECT jsonb_array_elements(jb -> 'b'), jsonb_each(jb), (jsonb_each_text(jb)).*, string_to_table(t, 'x') FROM kinds;
SELECT k FROM a WHERE k IN (SELECT unnest(ARRAY[1, 3]));
SELECT d.id, count(e), (SELECT d::text) FROM dept d LEFT JOIN emp e ON e.dept = d.id GROUP BY d.id;
SELECT id, (SELECT e::text), key, value FROM dept d LEFT JOIN (SELECT dept FROM emp) e ON e.dept = d.id LEFT JOIN jsonb_each(to_jsonb(e)) ON true;
-- The types of the catalog
SELECT max(name::name), min(name::"char"), max(id::oid) FROM emp;
SELECT 1::oid, (-1)::oid, '4294967295'::oid::int, 7::oid::bigint, k::oid > 1, k::oid IN (1, 2), ARRAY[k]::oid[] FROM a;
SELECT repeat('é', 40)::name, name::name = 'Ann', upper(name::name), id::name, '5'::name::int, name::name::varchar(2) FROM emp;
SELECT name::"char", name::"char" IN ('A', 'B'), name::"char"::int, 65::"char", ''::"char", name::"char" = 'A'::text FROM emp;
SELECT v, v[0], 2 = ANY (v), array_lower(v, 1), v::int2[], v[0:0], array_to_string(v, ','), unnest(v), '1 26'::oidvector FROM (VALUES ('1 2'::int2vector)) t (v);
