-- Adds comments, checks and unique constraints to the descriptions of tables.

-- NULL if they cannot be had now: printing a check locks its table, which is not worth a wait.
CREATE FUNCTION @name@.remarks_of(relation oid) RETURNS jsonb
LANGUAGE plpgsql STABLE
SET DateStyle = 'ISO, MDY' SET IntervalStyle = postgres SET TimeZone = 'UTC'
SET extra_float_digits = 3 SET bytea_output = hex
SET standard_conforming_strings = on SET quote_all_identifiers = off
SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off
SET lock_timeout = '10ms'
AS $$
BEGIN
  RETURN jsonb_build_object(
    'comment', obj_description(relation, 'pg_class'),
    'columns', (
      SELECT coalesce(jsonb_object_agg(objsubid, description), '{}') FROM pg_description
      WHERE objoid = relation AND classoid = 'pg_class'::regclass AND objsubid > 0),
    'rules', (
      SELECT coalesce(jsonb_agg(jsonb_build_object(
        'name', conname,
        'columns', coalesce(conkey, '{}'),
        'check', pg_get_expr(conbin, conrelid)) ORDER BY conname), '[]')
      FROM pg_constraint
      WHERE conrelid = relation AND contype IN ('c', 'u') AND convalidated));
EXCEPTION WHEN OTHERS THEN
  RETURN NULL;
END $$;

ALTER FUNCTION @name@.describe(oid[], oid[]) RENAME TO describe_storage;

CREATE FUNCTION @name@.describe(relations oid[], partitions oid[]) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (
    SELECT coalesce(jsonb_agg(
      shape || jsonb_build_object('remarks', @name@.remarks_of((shape->'oid')::int8::oid))
      ORDER BY place), '[]')
    FROM jsonb_array_elements(@name@.describe_storage(relations, partitions))
      WITH ORDINALITY AS shapes(shape, place));
END $$;

REVOKE ALL ON FUNCTION @name@.remarks_of, @name@.describe(oid[], oid[]) FROM PUBLIC;
