-- The views of pg_catalog, each under its OID. So are its tables whose rows never change.

-- 2601
CREATE VIEW pg_catalog.pg_am (oid, amname, amhandler, amtype) AS
VALUES (2::oid, 'heap'::name, 0::regproc, 't'::"char"), (403, 'btree', 0, 'i');

-- 3456
CREATE VIEW pg_catalog.pg_collation AS
SELECT id::oid AS oid, label::name AS collname, 11::oid AS collnamespace, 10::oid AS collowner,
       provider::"char" AS collprovider, true AS collisdeterministic, -1 AS collencoding,
       locale AS collcollate, locale AS collctype, NULL::text AS colliculocale,
       NULL::text AS collversion
FROM (VALUES (100, 'default', 'd', NULL), (950, 'C', 'c', 'C'), (951, 'POSIX', 'c', 'POSIX'))
  AS known (id, label, provider, locale);

-- 1262
CREATE VIEW pg_catalog.pg_database AS
SELECT 5::oid AS oid, current_database()::name AS datname, 10::oid AS datdba, 6 AS encoding,
       'c'::"char" AS datlocprovider, false AS datistemplate, true AS datallowconn,
       -1 AS datconnlimit, 0::oid AS datfrozenxid, 0::oid AS datminmxid,
       1663::oid AS dattablespace, 'C.UTF-8'::text AS datcollate, 'C.UTF-8'::text AS datctype,
       NULL::text AS daticulocale, NULL::text AS datcollversion, NULL::text[] AS datacl;

-- 2612
CREATE VIEW pg_catalog.pg_language AS
SELECT 12::oid AS oid, 'internal'::name AS lanname, 10::oid AS lanowner, false AS lanispl,
       false AS lanpltrusted, 0::oid AS lanplcallfoid, 0::oid AS laninline, 0::oid AS lanvalidator,
       NULL::text[] AS lanacl;

-- 1213
CREATE VIEW pg_catalog.pg_tablespace AS
SELECT 1663::oid AS oid, 'pg_default'::name AS spcname, 10::oid AS spcowner,
       NULL::text[] AS spcacl, NULL::text[] AS spcoptions;

-- 12100
CREATE VIEW pg_catalog.pg_user AS
SELECT rolname AS usename, oid AS usesysid, rolcreatedb AS usecreatedb, rolsuper AS usesuper,
       rolreplication AS userepl, rolbypassrls AS usebypassrls, rolpassword AS passwd,
       rolvaliduntil AS valuntil, rolconfig AS useconfig
FROM pg_roles;

-- 12101
CREATE VIEW pg_catalog.pg_tables AS
SELECT nspname AS schemaname, relname AS tablename, pg_get_userbyid(relowner) AS tableowner,
       NULL::name AS tablespace, relhasindex AS hasindexes, relhasrules AS hasrules,
       relhastriggers AS hastriggers, relrowsecurity AS rowsecurity
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind = 'r';

-- 12102
CREATE VIEW pg_catalog.pg_views AS
SELECT nspname AS schemaname, relname AS viewname, pg_get_userbyid(relowner) AS viewowner,
       pg_get_viewdef(pg_class.oid) AS definition
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind = 'v';

-- 12103
CREATE VIEW pg_catalog.pg_matviews AS
SELECT nspname AS schemaname, relname AS matviewname, pg_get_userbyid(relowner) AS matviewowner,
       NULL::name AS tablespace, relhasindex AS hasindexes, relispopulated AS ispopulated,
       pg_get_viewdef(pg_class.oid) AS definition
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind = 'm';

-- 12104
CREATE VIEW pg_catalog.pg_indexes AS
SELECT nspname AS schemaname, indexed.relname AS tablename, own.relname AS indexname,
       NULL::name AS tablespace, pg_get_indexdef(indexrelid) AS indexdef
FROM pg_index
JOIN pg_class own ON own.oid = indexrelid
JOIN pg_class indexed ON indexed.oid = indrelid
JOIN pg_namespace ON pg_namespace.oid = indexed.relnamespace;

-- 12105
CREATE VIEW pg_catalog.pg_stat_user_tables AS
SELECT pg_class.oid AS relid, nspname AS schemaname, relname, reltuples::bigint AS n_live_tup,
       0::bigint AS n_dead_tup
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind IN ('r', 'm') AND nspname NOT IN ('pg_catalog', 'information_schema');
