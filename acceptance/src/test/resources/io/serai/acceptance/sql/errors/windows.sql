-- Where a window function may stand
SELECT row_number() FROM emp;
SELECT id FROM emp WHERE row_number() OVER () = 1;
SELECT id FROM emp GROUP BY id HAVING rank() OVER () = 1;
SELECT 1 FROM emp GROUP BY rank() OVER ();
SELECT rank() OVER () + 1 FROM emp GROUP BY 1;
SELECT 1 FROM emp JOIN dept ON rank() OVER () = 1;
SELECT sum(rank() OVER ()) FROM emp;
SELECT sum(rank() OVER ()) OVER () FROM emp;
SELECT rank() OVER (ORDER BY rank() OVER ()) FROM emp;
SELECT count(*) FILTER (WHERE rank() OVER () = 1) OVER () FROM emp;
SELECT id FROM emp LIMIT rank() OVER ();
VALUES (rank() OVER ());
SELECT dept, rank() OVER (ORDER BY pay) FROM emp GROUP BY dept;
SELECT sum(pay) OVER (), count(*) FROM emp;

-- Calls
SELECT abs(id) OVER () FROM emp;
SELECT nope(id) OVER () FROM emp;
SELECT row_number(id) OVER () FROM emp;
SELECT lag(id, id) OVER () FROM emp;
SELECT lag(id, 1, name) OVER () FROM emp;
SELECT lag('x') OVER () FROM emp;
SELECT ntile(1.5) OVER () FROM emp;
SELECT ntile(0) OVER () FROM emp;
SELECT nth_value(id, 0) OVER () FROM emp;
SELECT count(DISTINCT id) OVER () FROM emp;
SELECT string_agg(name, ',' ORDER BY id) OVER () FROM emp;
SELECT rank() FILTER (WHERE true) OVER () FROM emp;
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY pay) OVER () FROM emp;

-- Windows
SELECT rank() OVER w FROM emp;
SELECT rank() OVER (w) FROM emp;
SELECT 1 FROM emp WINDOW w AS (), w AS ();
SELECT 1 FROM emp WINDOW w AS (ORDER BY nope);
SELECT rank() OVER (w PARTITION BY id) FROM emp WINDOW w AS ();
SELECT rank() OVER (w ORDER BY id) FROM emp WINDOW w AS (ORDER BY pay);
SELECT rank() OVER (w) FROM emp WINDOW w AS (ROWS 1 PRECEDING);
SELECT rank() OVER (ORDER BY j) FROM kinds;

-- Frames
SELECT count(*) OVER (ROWS UNBOUNDED FOLLOWING) FROM emp;
SELECT count(*) OVER (ROWS 1 FOLLOWING) FROM emp;
SELECT count(*) OVER (ROWS BETWEEN 1 PRECEDING AND UNBOUNDED PRECEDING) FROM emp;
SELECT count(*) OVER (ROWS BETWEEN CURRENT ROW AND 1 PRECEDING) FROM emp;
SELECT count(*) OVER (ROWS BETWEEN 1 FOLLOWING AND CURRENT ROW) FROM emp;
SELECT count(*) OVER (ROWS -1 PRECEDING) FROM emp;
SELECT count(*) OVER (ROWS NULL PRECEDING) FROM emp;
SELECT count(*) OVER (ROWS id PRECEDING) FROM emp;
SELECT count(*) OVER (ROWS true PRECEDING) FROM emp;
SELECT count(*) OVER (GROUPS 1 PRECEDING) FROM emp;
SELECT count(*) OVER (RANGE 1 PRECEDING) FROM emp;
SELECT count(*) OVER (ORDER BY id, pay RANGE 1 PRECEDING) FROM emp;
SELECT count(*) OVER (ORDER BY name RANGE 1 PRECEDING) FROM emp;
SELECT count(*) OVER (ORDER BY id RANGE 1.5 PRECEDING) FROM emp;
SELECT count(*) OVER (ORDER BY hired RANGE 1 PRECEDING) FROM emp;
SELECT count(*) OVER (ORDER BY id RANGE -1 PRECEDING) FROM emp;
SELECT count(*) OVER (ORDER BY pay RANGE 'NaN' PRECEDING) FROM emp;
SELECT count(*) OVER (ORDER BY hired RANGE '-1 day' PRECEDING) FROM emp;

-- DISTINCT ON and WITH TIES
SELECT DISTINCT ON (dept) id FROM emp ORDER BY id;
SELECT DISTINCT ON (dept, name) id FROM emp ORDER BY dept, id, name;
SELECT DISTINCT ON (3) id FROM emp;
SELECT DISTINCT ON (pay) dept FROM emp GROUP BY dept;
SELECT id FROM emp FETCH FIRST ROW WITH TIES;
SELECT id FROM emp ORDER BY id FETCH FIRST NULL ROWS WITH TIES;
