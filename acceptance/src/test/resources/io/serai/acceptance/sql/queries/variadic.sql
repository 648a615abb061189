SELECT concat(VARIADIC ARRAY[k, x, NULL]), concat_ws(s, VARIADIC ARRAY[k > 1, true]), concat(VARIADIC NULL::int[]) FROM a;
SELECT format('%s %s', VARIADIC ARRAY[k, 2.5]), num_nulls(VARIADIC ARRAY[s, NULL]), json_build_object(VARIADIC ARRAY['a', s]) FROM a;
SELECT jsonb_extract_path_text('{"a": {"b": 1}}', VARIADIC '{a,b}'), json_extract_path('{"a": [1]}', VARIADIC ARRAY['a', '0']);
