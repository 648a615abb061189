CREATE TABLE item (id integer PRIMARY KEY, name text, price numeric(8,2) DEFAULT 1.5, note varchar(9));
CREATE TABLE word (w text);
COPY item FROM STDIN;
1	plain	2	\N
2	tab\there\\ \101\x42\x \q	3.456	\\N
3	line\nbreak\r\b\f\v	\N	
4	żółw\	x	0	"q"
\.
COPY item (name, id) FROM STDIN (FORMAT csv, HEADER MATCH);
name,id
"a,b",5
"say ""hi""",6
,7
"",8
"two
lines",9
mid"dle, quo"te,10
\N,11
\.
COPY item (id, name, note) FROM STDIN WITH CSV HEADER DELIMITER AS ';' NULL AS 'none' QUOTE '''' ESCAPE '\' FORCE NOT NULL note;
anything
12;'it\'s \\ \x';none
13;none;'none'
\.
COPY item (id, name, note) FROM STDIN (FORMAT csv, FORCE_NULL (name), FORCE_NOT_NULL (note), FREEZE off);
14,"",
\.
COPY item (id, name) FROM STDIN USING DELIMITERS '|' WITH NULL '';
15|a\|b
16|
\.
COPY (SELECT * FROM item ORDER BY id) TO STDOUT;
COPY (SELECT * FROM item ORDER BY id) TO STDOUT (FORMAT csv, HEADER);
COPY (SELECT * FROM item ORDER BY id) TO STDOUT (FORMAT csv, FORCE_QUOTE *, QUOTE '''', ESCAPE '\');
COPY (SELECT * FROM item ORDER BY id) TO STDOUT CSV NULL 'plain' FORCE QUOTE id, note;
COPY (SELECT name AS "a|b", id FROM item ORDER BY id) TO STDOUT (DELIMITER '|', NULL '-', HEADER true);
INSERT INTO word VALUES ('\.');
COPY word TO STDOUT CSV;
COPY word (w) TO STDOUT;
COPY (SELECT 1 WHERE false) TO STDOUT (FORMAT csv, HEADER);
COPY (SELECT 7 FROM item WHERE id < 4) TO STDOUT;
\copy (SELECT count(*) FROM item) to pstdout csv

-- Errors name their line and column.
COPY item FROM STDIN;
20	a	1	b
21	a	cheap	b
\.
COPY item FROM STDIN CSV;
19,a,1,b
20,"a
b",1,far too long a note
\.
COPY item FROM STDIN;
20	a	1
\.
COPY item FROM STDIN;
20	a	1	b	c
\.
COPY item FROM STDIN CSV;
20,a,1,b
1,a,1,b
\.
COPY item (name, id) FROM STDIN (FORMAT csv, HEADER MATCH);
id,name
\.
COPY item TO STDOUT (FORMAT csv, FORMAT text);
COPY item TO STDOUT (COLOUR red);
COPY item TO STDOUT (DELIMITER '||');

\set VERBOSITY sqlstate
COPY item (name) FROM STDIN;
no key
\.
COPY word FROM STDIN CSV;
"never closed
\.
COPY word FROM STDIN;
\377
\.
COPY item FROM STDIN BINARY;
\.
SELECT count(*) FROM item;
BEGIN;
COPY word FROM STDIN;
undone
\.
SELECT count(*) FROM word;
ROLLBACK;
SELECT count(*) FROM word;
COPY missing TO STDOUT;
COPY item (nope) TO STDOUT;
COPY item (id, id) TO STDOUT;
COPY item TO STDOUT (FORMAT json);
COPY item TO STDOUT (FORMAT binary, DELIMITER ',');
COPY item TO STDOUT (FORMAT binary, HEADER);
COPY item TO STDOUT (HEADER MATCH);
COPY item TO STDOUT (HEADER maybe);
COPY item TO STDOUT (QUOTE '"');
COPY item TO STDOUT (DELIMITER 'a');
COPY item TO STDOUT (DELIMITER E'\n');
COPY item TO STDOUT (NULL E'a\tb');
COPY item TO STDOUT (FORMAT csv, QUOTE ',');
COPY item TO STDOUT (FORMAT csv, NULL '"');
COPY item TO STDOUT (FORMAT csv, FORCE_NULL (id));
COPY item (name) TO STDOUT (FORMAT csv, FORCE_QUOTE (id));
COPY item TO STDOUT (ENCODING 'klingon');
COPY (SELECT '東') TO STDOUT (ENCODING 'LATIN1');
COPY (SELECT 1 / (id - id) FROM item) TO STDOUT;
