package io.serai.warehouse.setting;

import static io.serai.warehouse.setting.SettingValues.ANY;
import static io.serai.warehouse.setting.SettingValues.FIXED;
import static io.serai.warehouse.setting.SettingValues.oneOf;
import static io.serai.warehouse.setting.SettingValues.only;

import io.serai.core.error.SeraiException;
import java.util.Collections;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/** Every setting. One that would change results takes only the values that are honoured. */
public final class KnownSettings {
  public static final String TIME_ZONE = "timezone";
  public static final String SEARCH_PATH = "search_path";
  public static final String IDLE_TIMEOUT = "idle_in_transaction_session_timeout";
  public static final String LOCK_TIMEOUT = "lock_timeout";
  public static final String STATEMENT_TIMEOUT = "statement_timeout";
  public static final String READ_WAIT_TIMEOUT = "read_wait_timeout";
  public static final String ANSWER_FROM_VIEWS = "answer_from_views";
  public static final String ARCHIVE_RETENTION = "archive_retention";
  public static final String TEMP_FILE_LIMIT = "temp_file_limit";
  public static final String STORAGE_BIG = "storage_big";
  public static final String STORAGE_INTERMEDIATE = "storage_intermediate";
  public static final String QUERY_STATISTICS = "query_statistics";
  public static final String STATISTICS_RETENTION = "statistics_retention";
  public static final String STATISTICS_MAX_ROWS = "statistics_max_rows";
  public static final String DORMANT_AFTER = "dormant_after";
  public static final String MIN_MESSAGES = "client_min_messages";
  public static final String USER = "session_authorization";
  public static final String ISOLATION = "transaction_isolation";
  public static final String DEFAULT_ISOLATION = "default_transaction_isolation";
  public static final String READ_ONLY = "transaction_read_only";
  public static final String DEFAULT_READ_ONLY = "default_transaction_read_only";

  private static final String SNAPSHOT_ISOLATION = "repeatable read";
  private static final SortedMap<String, Setting> ALL = new TreeMap<>();

  static {
    addHonoured();
    addUsage();
    addFormats();
    addFacts();
    addInert();
  }

  private KnownSettings() {}

  /** By their names in lower case. */
  public static SortedMap<String, Setting> all() {
    return Collections.unmodifiableSortedMap(ALL);
  }

  private static void addHonoured() {
    report("application_name", "", ANY, "The client's name for itself.");
    report("TimeZone", "UTC", SettingValues::timeZone, "The zone for reading and printing times.");
    add(SEARCH_PATH, "\"$user\", public", SettingValues::nameList, "The schemas to look in.");
    add(
        LOCK_TIMEOUT,
        "0",
        SettingValues::duration,
        "How long to wait for a table that another transaction is altering.");
    add(STATEMENT_TIMEOUT, "0", SettingValues::duration, "How long a statement may run.");
    add(IDLE_TIMEOUT, "10min", SettingValues::duration, "How long a transaction may sit idle.");
    add(
        READ_WAIT_TIMEOUT,
        "1min",
        SettingValues::duration,
        "How long a read waits for a view to fill or a table to load.");
    add(
        MIN_MESSAGES,
        "notice",
        oneOf(
            "debug5", "debug4", "debug3", "debug2", "debug1", "log", "notice", "warning", "error"),
        "The least severe messages that are sent.");
    add(
        ANSWER_FROM_VIEWS,
        "on",
        SettingValues::bool,
        "Whether a query may read a materialized view in place of its tables.");
    add(ARCHIVE_RETENTION, "forever", SettingValues.SYSTEM, "How long dropped data is kept.");
    add(
        TEMP_FILE_LIMIT,
        TempFileLimit.AUTO,
        SettingValues.SYSTEM,
        "The most disk that the state of views and queries may take.");
    add(STORAGE_BIG, "1GB", SettingValues.SYSTEM, "The size from which an object is big.");
    add(
        STORAGE_INTERMEDIATE,
        "100MB",
        SettingValues.SYSTEM,
        "The size below which an object is small.");
    add(READ_ONLY, "off", SettingValues::bool, "Whether this transaction refuses to write.");
    report(DEFAULT_READ_ONLY, "off", SettingValues::bool, "Whether transactions start read-only.");
    add(ISOLATION, SNAPSHOT_ISOLATION, KnownSettings::isolation, "This transaction's isolation.");
    add(DEFAULT_ISOLATION, SNAPSHOT_ISOLATION, KnownSettings::isolation, "The default isolation.");
  }

  private static void addUsage() {
    add(QUERY_STATISTICS, "on", SettingValues.SYSTEM, "Whether statements are recorded.");
    add(STATISTICS_RETENTION, "7 days", SettingValues.SYSTEM, "How long statistics are kept.");
    add(STATISTICS_MAX_ROWS, "100000", SettingValues.SYSTEM, "The most rows of statistics kept.");
    add(DORMANT_AFTER, "30 days", SettingValues.SYSTEM, "How long until unused data is dormant.");
  }

  private static void addFormats() {
    report(
        "client_encoding",
        "UTF8",
        only(SettingValues::encoding, "UTF8", "SQL_ASCII"),
        "The client's character set.");
    report("DateStyle", "ISO, MDY", only(SettingValues::dateStyle, "ISO, MDY"), "The date format.");
    report(
        "IntervalStyle",
        "postgres",
        only(oneOf("postgres", "postgres_verbose", "sql_standard", "iso_8601"), "postgres"),
        "The interval format.");
    report(
        "standard_conforming_strings",
        "on",
        only(SettingValues::bool, "on"),
        "A backslash in a string is an ordinary character.");
    add("bytea_output", "hex", only(oneOf("hex", "escape"), "hex"), "The format of bytea.");
    add("extra_float_digits", "1", only(ANY, "1", "2", "3"), "Floats are printed exactly.");
  }

  private static void addFacts() {
    report("server_version", "15.0 (Serai)", FIXED, "The PostgreSQL that Serai answers as.");
    add("server_version_num", "150000", FIXED, "That version as a number.");
    report("server_encoding", "UTF8", FIXED, "The character set of stored text.");
    report("integer_datetimes", "on", FIXED, "Times are integers.");
    report("in_hot_standby", "off", FIXED, "The server takes writes.");
    report("is_superuser", "on", FIXED, "Whether the user may do everything.");
    report(USER, "", FIXED, "The session's user.");
    add("lc_collate", "C.UTF-8", FIXED, "Text sorts by code point.");
    add("lc_ctype", "C.UTF-8", FIXED, "Letter case follows Unicode.");
    add("max_index_keys", "32", FIXED, "The most columns in an index.");
    add("max_identifier_length", "63", FIXED, "The most bytes in a name.");
  }

  /** What clients and dump files set, and what can make no difference here. */
  private static void addInert() {
    add("synchronous_commit", "on", ANY, "No effect: every commit is durable.");
    add("check_function_bodies", "on", SettingValues::bool, "No effect.");
    add("escape_string_warning", "on", SettingValues::bool, "No effect.");
    add("row_security", "on", SettingValues::bool, "No effect.");
    add("jit", "on", SettingValues::bool, "No effect.");
    add("xmloption", "content", oneOf("content", "document"), "No effect.");
    add("default_tablespace", "", ANY, "No effect.");
    add("default_table_access_method", "heap", ANY, "No effect.");
  }

  /** As the standard allows, a weaker level than the one given is met by a stronger one. */
  private static String isolation(String name, String value) {
    String level =
        oneOf("serializable", SNAPSHOT_ISOLATION, "read committed", "read uncommitted")
            .parse(name, value);
    if (level.equals("serializable")) {
      throw SeraiException.unsupported("the isolation level SERIALIZABLE")
          .hint("Use REPEATABLE READ, which is snapshot isolation.");
    }
    return SNAPSHOT_ISOLATION;
  }

  private static void add(String name, String initial, Setting.Parser parser, String description) {
    ALL.put(name, new Setting(name, initial, false, parser, description));
  }

  private static void report(
      String name, String initial, Setting.Parser parser, String description) {
    ALL.put(name.toLowerCase(Locale.ROOT), new Setting(name, initial, true, parser, description));
  }
}
