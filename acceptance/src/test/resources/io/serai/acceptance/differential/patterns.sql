-- What random queries call, under the family of the result. <TEXT> is any expression of that family,
-- and <text> is one cast to the family's plainest type. No pattern may fail or tell equal values apart.

INTEGER: (<INTEGER> + <INTEGER>)
INTEGER: (<INTEGER> - 1)
INTEGER: (<INTEGER> % 2)
INTEGER: (<integer> / nullif(<integer>, 0))
INTEGER: mod(<INTEGER>, nullif(<INTEGER>, 0))
INTEGER: (<integer> & <integer>)
INTEGER: abs(<INTEGER>)
INTEGER: gcd(<integer>, <integer>)
INTEGER: <NUMERIC>::int
INTEGER: floor(<FLOAT>)::bigint
INTEGER: width_bucket(<NUMERIC>, 0, 4, 3)
INTEGER: length(<text>)
INTEGER: strpos(<text>, <text>)
INTEGER: regexp_count(<text>, '[ab]')
INTEGER: ((<DATE> - date '2024-02-28') % 5)
INTEGER: extract(dow FROM <DATE>)::int
INTEGER: extract(hour FROM <INSTANT> AT TIME ZONE 'Asia/Kolkata')::int
INTEGER: cardinality(<ARRAY>)
INTEGER: (<ARRAY>)[<integer>]
INTEGER: array_position(<ARRAY>, <integer>)
INTEGER: substring(<JSON> ->> 'a' FROM '^\d$')::int

NUMERIC: (<NUMERIC> + <NUMERIC>)
NUMERIC: (<NUMERIC> * 2)
NUMERIC: (<NUMERIC> - <INTEGER>)
NUMERIC: abs(<NUMERIC>)
NUMERIC: round(<NUMERIC> / nullif(<NUMERIC>, 0), 2)
NUMERIC: trunc(<NUMERIC>, 1)
NUMERIC: ceil(<NUMERIC>)
NUMERIC: round(sqrt(abs(<NUMERIC>)), 2)
NUMERIC: <FLOAT>::numeric(12, 1)

-- Sums of these stay exact, so that the order of the rows makes no difference.
FLOAT: (<float> + <FLOAT>)
FLOAT: (<FLOAT> * 2)
FLOAT: abs(<FLOAT>)
FLOAT: sign(<FLOAT>)
FLOAT: <INTEGER>::float8

TEXT: upper(<TEXT>)
TEXT: (<text> || <TEXT>)
TEXT: concat_ws('-', <text>, <integer>)
TEXT: left(<text>, <integer>)
TEXT: substr(<text>, 2)
TEXT: btrim(<text>)
TEXT: lpad(<text>, 3, '*')
TEXT: replace(<text>, 'a', 'b')
TEXT: split_part(<text>, ',', 1)
TEXT: initcap(reverse(<text>))
TEXT: format('%s:%L', <integer>, <text>)
TEXT: regexp_replace(<text>, '(a)|é', '[\1]', 'g')
TEXT: substring(<text> FROM '[a-z]+')
TEXT: <integer>::text
TEXT: to_char(<DATE>, 'Dy DD Mon')
TEXT: to_char(<INSTANT>, 'YYYY-MM-DD HH24:MI')
TEXT: to_char(<NUMERIC>, 'FM990.0')
TEXT: array_to_string(<ARRAY>, ',', '?')
TEXT: (<JSON> ->> 'a')
TEXT: (<JSON> #>> '{b,1}')
TEXT: jsonb_typeof(<JSON>)
TEXT: ROW(<integer>, <text>)::text

DATE: (<DATE> + 1)
DATE: (<DATE> - <integer> % 3)
DATE: date_trunc('month', <DATE>)::date
DATE: (<DATE> + interval '1 month')::date
DATE: <INSTANT>::date

INSTANT: (<INSTANT> + interval '1 day')
INSTANT: (<INSTANT> - <integer> % 5 * interval '90 minutes')
INSTANT: date_trunc('day', <INSTANT>)
INSTANT: (<DATE>::timestamp AT TIME ZONE 'Europe/Berlin')
INSTANT: date_bin('6 hours', <INSTANT>, '2001-01-01 00:00+00')

ARRAY: ARRAY[<integer>, <integer>]
ARRAY: (<ARRAY> || <integer>)
ARRAY: array_cat(<ARRAY>, <ARRAY>)
ARRAY: array_remove(<ARRAY>, <integer>)
ARRAY: (<ARRAY>)[2:3]
ARRAY: array_positions(<ARRAY>, 2)

JSON: to_jsonb(<integer>)
JSON: to_jsonb(<ARRAY>)
JSON: jsonb_build_object('a', <integer>, 'b', <text>)
JSON: jsonb_build_array(<DATE>, <JSON>)
JSON: (<JSON> -> 'b')
JSON: (<JSON> || <JSON>)
JSON: jsonb_strip_nulls(<JSON>)

BOOLEAN: <text> NOT LIKE 'a%'
BOOLEAN: <text> ILIKE '%A%'
BOOLEAN: <text> !~ '^(a|b)\s?$'
BOOLEAN: <text> SIMILAR TO '(a|b|1)%'
BOOLEAN: <integer> = ANY (<ARRAY>)
BOOLEAN: <integer> <> ALL (<ARRAY>)
BOOLEAN: <ARRAY> && ARRAY[1, 3]
BOOLEAN: <ARRAY> <@ ARRAY[1, 2, <integer>]
BOOLEAN: <JSON> @> '{}'
BOOLEAN: <JSON> ? 'a'
BOOLEAN: <INTEGER> BETWEEN 0 AND 3
BOOLEAN: <BOOLEAN> IS NOT FALSE

TIME_FILTER: <INSTANT> < now()
TIME_FILTER: <INSTANT> + interval '1 day' >= now() - interval '100 years'
TIME_FILTER: <INSTANT> NOT BETWEEN now() - interval '7 days' AND now()
TIME_FILTER: <DATE> < current_date - 30

SETOF INTEGER: unnest(<ARRAY>)
SETOF INTEGER: unnest(ARRAY[<integer>, <integer>])
SETOF INTEGER: generate_series(0, <integer> % 3)
SETOF TEXT: regexp_split_to_table(left(<text>, 3), '')
SETOF TEXT: jsonb_array_elements_text(jsonb_build_array(<JSON>, <integer>))
SETOF TEXT: jsonb_object_keys(jsonb_build_object('k', 1, coalesce(<text>, ''), 2))
