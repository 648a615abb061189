-- Reports DDL in the stream, in order with the rows, and keeps published tables writable.
-- No error in here may reach the statement that fired the trigger.

-- Publishes those of the members that a readable chosen table has, and unpublishes the rest.
CREATE FUNCTION @name@.adjust(members oid[], tables jsonb) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  member record;
  adjusted boolean := false;
BEGIN
  FOR member IN
    WITH wanted AS (
      SELECT (m->'oid')::int8::oid AS id,
             (m->'published')::boolean
               AND ((m->'logsWholeRow')::boolean OR m->'identity' <> '[]') AS ready
      FROM jsonb_array_elements(tables) t, jsonb_array_elements(t->'members') m
      WHERE NOT t @? '$.members[*].obstacle ? (@ != null)')
    SELECT DISTINCT id, ready IS NOT NULL AS is_wanted
    FROM unnest(members) id LEFT JOIN wanted USING (id)
    WHERE coalesce(NOT ready, @name@.is_published(id))
  LOOP
    adjusted := true;
    BEGIN
      IF member.is_wanted THEN
        PERFORM @name@.capture(member.id, false);
        CONTINUE;
      END IF;
    EXCEPTION WHEN OTHERS THEN
      -- Unpublished, it takes updates whatever its identity. The connector tries again.
      NULL;
    END;
    PERFORM @name@.unpublish(member.id);
  END LOOP;
  RETURN adjusted;
END $$;

-- Says that the relations' definitions may have changed, and what they are now.
CREATE FUNCTION @name@.report(relations oid[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  members oid[] := @name@.with_descendants(relations);
  touched oid[] := @name@.with_ancestors(members);
  tables jsonb := @name@.describe(touched);
BEGIN
  IF @name@.adjust(members, tables) THEN
    tables := @name@.describe(touched);
  END IF;
  PERFORM @name@.emit(jsonb_build_object(
    'kind', 'altered',
    'relations', touched::int8[],
    'tables', tables,
    'empty', ARRAY(
      SELECT oid::int8 FROM pg_class
      WHERE oid = ANY (relations) AND relkind = 'r' AND pg_relation_size(oid) = 0)));
END $$;

-- The tables whose definition the running command has changed.
CREATE FUNCTION @name@.altered_tables() RETURNS oid[]
LANGUAGE plpgsql AS $$
BEGIN
  RETURN ARRAY(
    SELECT oid FROM pg_class
    WHERE relkind IN ('r', 'p', 'f') AND relpersistence <> 't' AND oid = ANY (
      ARRAY(SELECT objid FROM pg_event_trigger_ddl_commands()
            WHERE classid = 'pg_class'::regclass)
      || ARRAY(SELECT d.objid FROM pg_event_trigger_ddl_commands() c
               JOIN pg_depend d ON (d.refclassid, d.refobjid) = (c.classid, c.objid)
               WHERE command_tag = 'ALTER SCHEMA' AND d.classid = 'pg_class'::regclass)));
END $$;

-- The tables that store a type that the running command has altered, however deep inside another.
CREATE FUNCTION @name@.retyped_tables() RETURNS oid[]
LANGUAGE plpgsql AS $$
BEGIN
  RETURN ARRAY(
    WITH RECURSIVE dependent(class, id) AS (
      SELECT classid, objid FROM pg_event_trigger_ddl_commands()
      UNION
      SELECT classid, objid FROM dependent, LATERAL (
        SELECT classid, objid FROM pg_depend
        WHERE (refclassid, refobjid) = (class, id)
          AND classid IN ('pg_type'::regclass, 'pg_class'::regclass)
        UNION ALL
        SELECT 'pg_type'::regclass, reltype FROM pg_class
        WHERE class = 'pg_class'::regclass AND oid = id) next)
    SELECT id FROM dependent JOIN pg_class ON class = 'pg_class'::regclass AND oid = id
    WHERE relkind IN ('r', 'p') AND relpersistence <> 't');
END $$;

-- The tables that the running command has dropped, or taken a column or an identity index from.
CREATE FUNCTION @name@.diminished_tables() RETURNS oid[]
LANGUAGE plpgsql AS $$
BEGIN
  RETURN ARRAY(
    SELECT objid FROM pg_event_trigger_dropped_objects()
    WHERE object_type IN ('table', 'table column', 'foreign table') AND NOT is_temporary
    UNION
    SELECT oid FROM pg_class
    WHERE EXISTS (SELECT FROM pg_event_trigger_dropped_objects()
                  WHERE object_type = 'index' AND NOT is_temporary)
      AND relreplident = 'i' AND @name@.key_columns(oid, 'i') = '{}');
END $$;

-- The tables that the running command has taken out of the publication.
CREATE FUNCTION @name@.unpublished_tables() RETURNS oid[]
LANGUAGE plpgsql AS $$
BEGIN
  RETURN ARRAY(
    SELECT c.oid
    FROM pg_event_trigger_dropped_objects()
    JOIN pg_namespace n ON nspname = address_names[1]
    JOIN pg_class c ON relnamespace = n.oid AND relname = address_names[2]
    WHERE object_type = 'publication relation' AND address_args = '{@name@}');
END $$;

-- PostgreSQL refuses SET UNLOGGED on a published table, and tells a trigger no more of a command
-- that has not run than its text. A table that is let go by mistake is only read again.
CREATE FUNCTION @name@.let_go_unlogged() RETURNS oid[]
LANGUAGE plpgsql AS $$
DECLARE
  commands text;
  members oid[];
BEGIN
  GET DIAGNOSTICS commands = PG_CONTEXT;
  commands := array_to_string(ARRAY(
    SELECT (regexp_matches(commands || ';' || current_query(),
                           '\malter\s+table\M[^;]*\mset\s+unlogged\M', 'gi'))[1]), ' ');
  members := ARRAY(
    SELECT oid FROM pg_class
    WHERE commands <> '' AND oid IN (SELECT @name@.captured())
      AND pg_has_role(session_user, relowner, 'MEMBER')
      AND commands ~* format('(?<!\w)%s(?!\w)',
                             regexp_replace(replace(relname, '"', '""'), '\W', '.', 'g')));
  PERFORM @name@.unpublish(member) FROM unnest(members) member;
  RETURN members;
END $$;

CREATE FUNCTION @name@.on_ddl() RETURNS event_trigger
LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET lock_timeout = '100ms' SET jit = off
AS $$
DECLARE
  altered oid[] := '{}';
  -- Tables whose rows may change, or have changed, without a word in the stream.
  stale oid[] := '{}';
  undescribed boolean := false;
BEGIN
  IF @name@.is_quiet() THEN
    RETURN;
  END IF;
  CASE TG_EVENT
    WHEN 'ddl_command_start' THEN
      stale := @name@.let_go_unlogged();
    WHEN 'table_rewrite' THEN
      stale := ARRAY(
        SELECT oid FROM pg_class
        WHERE oid = pg_event_trigger_table_rewrite_oid() AND relpersistence <> 't'
          -- 4: the values of a column are computed anew.
          AND pg_event_trigger_table_rewrite_reason() & 4 <> 0);
    WHEN 'sql_drop' THEN
      altered := @name@.diminished_tables();
      stale := @name@.unpublished_tables();
    ELSE
      altered := @name@.altered_tables();
      IF TG_TAG = 'ALTER TYPE' THEN
        stale := @name@.retyped_tables();
      END IF;
  END CASE;
  BEGIN
    IF altered <> '{}' THEN
      PERFORM @name@.report(altered);
    END IF;
  EXCEPTION WHEN OTHERS THEN
    undescribed := true;
    stale := stale || @name@.with_ancestors(altered);
    PERFORM @name@.unpublish(oid) FROM pg_class
    WHERE oid = ANY (@name@.with_descendants(altered)) AND @name@.is_published(oid);
  END;
  IF stale <> '{}' THEN
    PERFORM @name@.emit(jsonb_build_object(
      'kind', 'stale', 'relations', stale::int8[], 'undescribed', undescribed));
  END IF;
EXCEPTION WHEN OTHERS THEN
  RAISE WARNING 'Serai could not report this command to its warehouse: %', SQLERRM;
END $$;

REVOKE ALL ON ALL FUNCTIONS IN SCHEMA @name@ FROM PUBLIC;

CREATE EVENT TRIGGER @name@_start ON ddl_command_start WHEN TAG IN ('ALTER TABLE')
  EXECUTE FUNCTION @name@.on_ddl();
CREATE EVENT TRIGGER @name@_rewrite ON table_rewrite EXECUTE FUNCTION @name@.on_ddl();
CREATE EVENT TRIGGER @name@_drop ON sql_drop EXECUTE FUNCTION @name@.on_ddl();
CREATE EVENT TRIGGER @name@_end ON ddl_command_end EXECUTE FUNCTION @name@.on_ddl();
ALTER EVENT TRIGGER @name@_start ENABLE ALWAYS;
ALTER EVENT TRIGGER @name@_rewrite ENABLE ALWAYS;
ALTER EVENT TRIGGER @name@_drop ENABLE ALWAYS;
ALTER EVENT TRIGGER @name@_end ENABLE ALWAYS;
