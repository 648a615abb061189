-- Keeps the members of watched tables logging whole rows, so that no change comes without its old
-- values: those of a new partition, and those whose identity a person or another source resets.

-- Notes these tables, and no others, as watched_<oid>.
CREATE FUNCTION @name@.watch(tables oid[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET lock_timeout = '100ms'
AS $$
BEGIN
  PERFORM @name@.forget(proname) FROM pg_proc
  WHERE proname ~ '^watched_[0-9]+$' AND pronamespace = '@name@'::regnamespace
    AND proname NOT IN (SELECT 'watched_' || id FROM unnest(tables) id);
  PERFORM @name@.note('watched_' || oid, '') FROM pg_class
  WHERE oid = ANY (tables) AND relnamespace = @name@.chosen_schema()
    AND NOT @name@.is_noted(('watched_' || oid)::name);
END $$;

-- Triggers fire in the order of their names, so the command's tables are published by now.
CREATE FUNCTION @name@.on_watched() RETURNS event_trigger
LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET lock_timeout = '100ms' SET jit = off
AS $$
DECLARE
  members oid[];
BEGIN
  IF NOT @name@.is_quiet() THEN
    members := ARRAY(
      SELECT oid FROM pg_class
      WHERE oid = ANY (ARRAY(SELECT unnest(@name@.with_descendants(@name@.altered_tables()))))
        AND relreplident <> 'f');
    PERFORM @name@.identify(member, true) FROM unnest(members) member
    WHERE @name@.is_published(member)
      AND EXISTS (SELECT FROM unnest(@name@.with_ancestors(ARRAY[member])) id
                  WHERE @name@.is_noted(('watched_' || id)::name));
  END IF;
EXCEPTION WHEN OTHERS THEN
  -- The connector does it later, and withholds the changes meanwhile.
  NULL;
END $$;

REVOKE ALL ON FUNCTION @name@.watch, @name@.on_watched FROM PUBLIC;

CREATE EVENT TRIGGER @name@_watch ON ddl_command_end WHEN TAG IN ('CREATE TABLE', 'ALTER TABLE')
  EXECUTE FUNCTION @name@.on_watched();
ALTER EVENT TRIGGER @name@_watch ENABLE ALWAYS;
