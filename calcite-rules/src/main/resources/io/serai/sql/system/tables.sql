-- The tables of pg_catalog, each under its OID. A column that no class fills has its default in
-- every row, and a table that no class fills is empty. Access lists and expression trees are text.

-- 1259
CREATE TABLE pg_catalog.pg_class (
  oid oid PRIMARY KEY, relname name, relnamespace oid, reltype oid DEFAULT 0,
  reloftype oid DEFAULT 0, relowner oid DEFAULT 10, relam oid, relfilenode oid DEFAULT 0,
  reltablespace oid DEFAULT 0, relpages int DEFAULT 0, reltuples real, relallvisible int DEFAULT 0,
  reltoastrelid oid DEFAULT 0, relhasindex bool, relisshared bool DEFAULT false,
  relpersistence "char" DEFAULT 'p', relkind "char", relnatts int2, relchecks int2 DEFAULT 0,
  relhasrules bool, relhastriggers bool DEFAULT false, relhassubclass bool DEFAULT false,
  relrowsecurity bool DEFAULT false, relforcerowsecurity bool DEFAULT false,
  relispopulated bool DEFAULT true, relreplident "char", relispartition bool DEFAULT false,
  relrewrite oid DEFAULT 0, relfrozenxid oid DEFAULT 0, relminmxid oid DEFAULT 0, relacl text[],
  reloptions text[], relpartbound text);

-- 1249
CREATE TABLE pg_catalog.pg_attribute (
  attrelid oid, attname name, atttypid oid, attstattarget int DEFAULT -1, attlen int2, attnum int2,
  attndims int, attcacheoff int DEFAULT -1, atttypmod int, attbyval bool, attalign "char",
  attstorage "char", attcompression "char" DEFAULT '', attnotnull bool, atthasdef bool,
  atthasmissing bool DEFAULT false, attidentity "char" DEFAULT '', attgenerated "char",
  attisdropped bool DEFAULT false, attislocal bool DEFAULT true, attinhcount int DEFAULT 0,
  attcollation oid, attacl text[], attoptions text[], attfdwoptions text[], attmissingval text[],
  PRIMARY KEY (attrelid, attnum));

-- 2604
CREATE TABLE pg_catalog.pg_attrdef (
  oid oid, adrelid oid, adnum int2, adbin text, PRIMARY KEY (adrelid, adnum));

-- 2615
CREATE TABLE pg_catalog.pg_namespace (
  oid oid PRIMARY KEY, nspname name, nspowner oid DEFAULT 10, nspacl text[]);

-- 2618
CREATE TABLE pg_catalog.pg_rewrite (
  oid oid PRIMARY KEY, rulename name DEFAULT '_RETURN', ev_class oid, ev_type "char" DEFAULT '1',
  ev_enabled "char" DEFAULT 'O', is_instead bool DEFAULT true, ev_qual text, ev_action text);

-- 2608
CREATE TABLE pg_catalog.pg_depend (
  classid oid DEFAULT 2618, objid oid, objsubid int DEFAULT 0, refclassid oid DEFAULT 1259,
  refobjid oid, refobjsubid int DEFAULT 0, deptype "char");

-- 2610
CREATE TABLE pg_catalog.pg_index (
  indexrelid oid PRIMARY KEY, indrelid oid, indnatts int2, indnkeyatts int2, indisunique bool,
  indnullsnotdistinct bool DEFAULT false, indisprimary bool, indisexclusion bool DEFAULT false,
  indimmediate bool DEFAULT true, indisclustered bool DEFAULT false, indisvalid bool DEFAULT true,
  indcheckxmin bool DEFAULT false, indisready bool DEFAULT true, indislive bool DEFAULT true,
  indisreplident bool DEFAULT false, indkey int2vector, indcollation oidvector, indclass oidvector,
  indoption int2vector, indexprs text, indpred text);

-- 2606
CREATE TABLE pg_catalog.pg_constraint (
  oid oid PRIMARY KEY, conname name, connamespace oid, contype "char" DEFAULT 'p',
  condeferrable bool DEFAULT false, condeferred bool DEFAULT false, convalidated bool DEFAULT true,
  conrelid oid, contypid oid DEFAULT 0, conindid oid, conparentid oid DEFAULT 0,
  confrelid oid DEFAULT 0, confupdtype "char" DEFAULT ' ', confdeltype "char" DEFAULT ' ',
  confmatchtype "char" DEFAULT ' ', conislocal bool DEFAULT true, coninhcount int DEFAULT 0,
  connoinherit bool DEFAULT true, conkey int2[], confkey int2[], conpfeqop oid[], conppeqop oid[],
  conffeqop oid[], confdelsetcols int2[], conexclop oid[], conbin text);

-- 1247
CREATE TABLE pg_catalog.pg_type (
  oid oid PRIMARY KEY, typname name, typnamespace oid, typowner oid DEFAULT 10, typlen int2,
  typbyval bool, typtype "char", typcategory "char", typispreferred bool,
  typisdefined bool DEFAULT true, typdelim "char" DEFAULT ',', typrelid oid DEFAULT 0,
  typsubscript regproc DEFAULT '-', typelem oid, typarray oid, typinput regproc, typoutput regproc,
  typreceive regproc, typsend regproc, typmodin regproc DEFAULT '-', typmodout regproc DEFAULT '-',
  typanalyze regproc DEFAULT '-', typalign "char", typstorage "char", typnotnull bool DEFAULT false,
  typbasetype oid DEFAULT 0, typtypmod int DEFAULT -1, typndims int DEFAULT 0, typcollation oid,
  typdefaultbin text, typdefault text, typacl text[]);

-- 3501
CREATE TABLE pg_catalog.pg_enum (oid oid, enumtypid oid, enumsortorder real, enumlabel name);

-- 1255
CREATE TABLE pg_catalog.pg_proc (
  oid oid PRIMARY KEY, proname name, pronamespace oid, proowner oid DEFAULT 10,
  prolang oid DEFAULT 12, procost real DEFAULT 1, prorows real DEFAULT 0, provariadic oid,
  prosupport regproc DEFAULT '-', prokind "char" DEFAULT 'f', prosecdef bool DEFAULT false,
  proleakproof bool DEFAULT false, proisstrict bool, proretset bool, provolatile "char",
  proparallel "char" DEFAULT 's', pronargs int2, pronargdefaults int2, prorettype oid,
  proargtypes oidvector, proallargtypes oid[], proargmodes "char"[], proargnames text[],
  proargdefaults text, protrftypes oid[], prosrc text, probin text, prosqlbody text,
  proconfig text[], proacl text[]);

-- 12000
CREATE TABLE pg_catalog.pg_roles (
  rolname name, rolsuper bool DEFAULT true, rolinherit bool DEFAULT true,
  rolcreaterole bool DEFAULT true, rolcreatedb bool DEFAULT true, rolcanlogin bool DEFAULT true,
  rolreplication bool DEFAULT false, rolconnlimit int DEFAULT -1,
  rolpassword text DEFAULT '********', rolvaliduntil timestamptz, rolbypassrls bool DEFAULT true,
  rolconfig text[], oid oid PRIMARY KEY);

-- 12001
CREATE TABLE pg_catalog.pg_settings (
  name text PRIMARY KEY, setting text, unit text, category text, short_desc text, extra_desc text,
  context text, vartype text DEFAULT 'string', source text, min_val text, max_val text,
  enumvals text[], boot_val text, reset_val text, sourcefile text, sourceline int,
  pending_restart bool DEFAULT false);

-- 12002
CREATE TABLE pg_catalog.pg_cursors (
  name text, statement text, is_holdable bool, is_binary bool, is_scrollable bool,
  creation_time timestamptz);

-- 12003
CREATE TABLE pg_catalog.pg_prepared_statements (
  name text, statement text, parameter_types regtype[]);

-- 2609
CREATE TABLE pg_catalog.pg_description (objoid oid, classoid oid, objsubid int, description text);

-- 2396
CREATE TABLE pg_catalog.pg_shdescription (objoid oid, classoid oid, description text);

-- 1261
CREATE TABLE pg_catalog.pg_auth_members (roleid oid, member oid, grantor oid, admin_option bool);

-- 826
CREATE TABLE pg_catalog.pg_default_acl (
  oid oid, defaclrole oid, defaclnamespace oid, defaclobjtype "char", defaclacl text[]);

-- 3079
CREATE TABLE pg_catalog.pg_extension (
  oid oid, extname name, extowner oid, extnamespace oid, extrelocatable bool, extversion text,
  extconfig oid[], extcondition text[]);

-- 1417
CREATE TABLE pg_catalog.pg_foreign_server (
  oid oid, srvname name, srvowner oid, srvfdw oid, srvtype text, srvversion text, srvacl text[],
  srvoptions text[]);

-- 3118
CREATE TABLE pg_catalog.pg_foreign_table (ftrelid oid, ftserver oid, ftoptions text[]);

-- 2611
CREATE TABLE pg_catalog.pg_inherits (
  inhrelid oid, inhparent oid, inhseqno int, inhdetachpending bool);

-- 3350
CREATE TABLE pg_catalog.pg_partitioned_table (
  partrelid oid, partstrat "char", partnatts int2, partdefid oid, partattrs int2vector,
  partclass oidvector, partcollation oidvector, partexprs text);

-- 3256
CREATE TABLE pg_catalog.pg_policy (
  oid oid, polname name, polrelid oid, polcmd "char", polpermissive bool, polroles oid[],
  polqual text, polwithcheck text);

-- 6104
CREATE TABLE pg_catalog.pg_publication (
  oid oid, pubname name, pubowner oid, puballtables bool, pubinsert bool, pubupdate bool,
  pubdelete bool, pubtruncate bool, pubviaroot bool);

-- 6237
CREATE TABLE pg_catalog.pg_publication_namespace (oid oid, pnpubid oid, pnnspid oid);

-- 6106
CREATE TABLE pg_catalog.pg_publication_rel (
  oid oid, prpubid oid, prrelid oid, prqual text, prattrs int2vector);

-- 3541
CREATE TABLE pg_catalog.pg_range (
  rngtypid oid, rngsubtype oid, rngmultitypid oid, rngcollation oid, rngsubopc oid,
  rngcanonical regproc, rngsubdiff regproc);

-- 2224
CREATE TABLE pg_catalog.pg_sequence (
  seqrelid oid, seqtypid oid, seqstart bigint, seqincrement bigint, seqmax bigint, seqmin bigint,
  seqcache bigint, seqcycle bool);

-- 3381
CREATE TABLE pg_catalog.pg_statistic_ext (
  oid oid, stxrelid oid, stxname name, stxnamespace oid, stxowner oid, stxstattarget int,
  stxkeys int2vector, stxkind "char"[], stxexprs text);

-- 2620
CREATE TABLE pg_catalog.pg_trigger (
  oid oid, tgrelid oid, tgparentid oid, tgname name, tgfoid oid, tgtype int2, tgenabled "char",
  tgisinternal bool, tgconstrrelid oid, tgconstrindid oid, tgconstraint oid, tgdeferrable bool,
  tginitdeferred bool, tgnargs int2, tgattr int2vector, tgargs bytea, tgqual text, tgoldtable name,
  tgnewtable name);
