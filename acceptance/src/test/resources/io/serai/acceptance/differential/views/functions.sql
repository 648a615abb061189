SELECT a.id, b.id AS other FROM a JOIN b ON a.k = b.k WHERE a.s ~* '^[a-m]' AND b.s NOT SIMILAR TO '%b';
SELECT regexp_replace(s, '[aeiou]', '*', 'g') AS masked, count(*) FROM bag GROUP BY 1;
SELECT m[1] AS letter, count(*) FROM a, regexp_matches(s, '(\w)', 'g') m GROUP BY 1;
SELECT to_char(day, 'YYYY-"Q"Q') AS quarter, to_char(sum(d), 'FM999,990.00') AS total FROM a GROUP BY 1;
SELECT id, to_number(s, '999') AS parsed FROM a WHERE k = 1;
SELECT e.key, count(e.value) FROM a, jsonb_each_text(to_jsonb(a) - 'f' - 'n') e GROUP BY 1;
SELECT doc ->> 's' AS s, sum((doc #>> '{x,0}')::int) FROM (SELECT jsonb_build_object('s', s, 'x', ARRAY[x]) AS doc, k FROM bag) d WHERE doc @> '{"x": []}' GROUP BY 1;
SELECT k, format('%s:%L', k, s) AS label FROM bag;
