package io.serai.routes.sink.cassandra;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.google.common.collect.ImmutableList;
import io.serai.core.sink.SinkSettings;
import io.serai.routes.option.Options;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a Cassandra sink's options say.
 *
 * @param partition the numbers of the view's columns, as are the buckets
 * @param replicas for a keyspace that is missing; 0 to go by the cluster's size
 * @param replaces whether the sink may destroy what the table holds now
 */
record Destination(
    SinkSettings settings,
    Cluster cluster,
    String keyspace,
    String table,
    List<Integer> partition,
    List<Integer> buckets,
    int replicas,
    boolean replaces) {
  static final String PARTITION = "partition";
  static final String BUCKETS = "buckets";

  private static final Pattern NAME = Pattern.compile("\\w{1,48}");
  private static final Pattern SYSTEM_KEYSPACE =
      Pattern.compile("(?i)system(_(auth|distributed|schema|traces|views|virtual_schema))?");
  private static final List<String> OPTIONS =
      ImmutableList.<String>builder()
          .addAll(Cluster.OPTIONS)
          .add("keyspace", "table", PARTITION, BUCKETS, "replication_factor", "existing")
          .add("key", "interval")
          .build();

  private enum Existing {
    REFUSE,
    REPLACE
  }

  static Destination of(SinkSettings settings) {
    Options options = new Options("a cassandra sink", settings.options()).only(OPTIONS);
    String keyspace = options.text("keyspace").orElse("serai");
    String table = options.required("table");
    int dot = table.indexOf('.');
    if (options.text("keyspace").isEmpty() && dot > 0) {
      keyspace = table.substring(0, dot);
      table = table.substring(dot + 1);
    }
    requireName("keyspace", keyspace, SYSTEM_KEYSPACE.matcher(keyspace).matches());
    requireName("table", table, table.equals(Claims.TABLE));
    return new Destination(
        settings,
        Cluster.of(options, settings),
        keyspace,
        table,
        settings.columnNumbers(PARTITION),
        settings.columnNumbers(BUCKETS),
        options.text("replication_factor").isEmpty()
            ? 0
            : options.number("replication_factor", 1, 100, 1),
        options.choice("existing", Existing.REFUSE) == Existing.REPLACE);
  }

  static String quote(String name) {
    return CqlIdentifier.fromInternal(name).asCql(false);
  }

  /** A table of the keyspace, in CQL. */
  String qualify(String name) {
    return quote(keyspace) + "." + quote(name);
  }

  /** The table, in CQL. */
  String cql() {
    return qualify(table);
  }

  /** Differs if the options ask for another primary key. */
  String placement() {
    return partition + " " + buckets;
  }

  @Override
  public String toString() {
    return "table " + keyspace + "." + table;
  }

  private static void requireName(String option, String name, boolean isReserved) {
    if (isReserved || !NAME.matcher(name).matches()) {
      throw Options.invalid("a cassandra sink cannot use the " + option + " \"" + name + '"')
          .detail(
              isReserved
                  ? "That name is reserved."
                  : "A name there has 1 to 48 ASCII letters, digits and underscores.")
          .hint("Name another in the option " + option + ".");
    }
  }
}
