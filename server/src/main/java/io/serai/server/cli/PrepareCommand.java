package io.serai.server.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.HostAndPort;
import io.serai.server.port.Door;
import io.serai.server.protocol.Limits;
import io.serai.server.shell.SqlClient;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * {@code serai prepare}: does what a server and a client do first, in a temporary folder. {@code
 * bin/serai} has the JVM archive the classes that this loads, and later commands map that archive.
 */
@Command(
    name = "prepare",
    description = "Makes later starts faster, by archiving classes beside the installation.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class PrepareCommand implements Callable<Integer> {
  private static final String FIRST_START =
      """
      CREATE TABLE customer (id int PRIMARY KEY, name text NOT NULL);
      CREATE TABLE sale (id bigint PRIMARY KEY, customer int, amount numeric(9,2), day date);
      CREATE INDEX ON sale (customer);
      CREATE MATERIALIZED VIEW spending AS
        SELECT name, count(*), sum(amount * 2), avg(amount), max(day)
        FROM sale s JOIN customer c ON c.id = s.customer
        WHERE day >= date '2020-01-01' AND name LIKE 'c%' GROUP BY name;
      CREATE MATERIALIZED VIEW idle AS
        SELECT substring(name FROM 1 FOR 2), count(DISTINCT s.customer),
          sum(CASE WHEN extract(year FROM day) IN (1, 2) OR name <> 'c' THEN amount ELSE 0 END) / 7.0
        FROM customer c LEFT JOIN sale s ON s.customer = c.id AND day < date '2020-01-01' + interval '1 day'
        WHERE NOT EXISTS (SELECT FROM sale WHERE customer = c.id AND id <> s.id)
          AND c.id NOT IN (SELECT customer FROM sale WHERE amount BETWEEN 1 AND 2)
          AND amount > (SELECT min(amount) FROM sale WHERE customer = c.id)
        GROUP BY 1 HAVING sum(amount) > (SELECT avg(amount) FROM sale, customer c WHERE c.id = customer);
      INSERT INTO customer VALUES (1, 'c1'), (2, 'c2');
      INSERT INTO sale SELECT n, n % 3, n / 7.0, current_date - n FROM generate_series(1, 99) n;
      UPDATE sale SET amount = amount + 1 WHERE id = 1;
      CHECKPOINT;
      DELETE FROM sale WHERE customer = 0;
      """;

  private static final String SECOND_START =
      """
      SELECT * FROM spending ORDER BY name LIMIT 1;
      SELECT * FROM idle;
      SELECT * FROM sale WHERE id = 1;
      SELECT name, CASE WHEN amount > 1 THEN now() END, rank() OVER (ORDER BY amount)
        FROM customer c LEFT JOIN sale s ON s.customer = c.id
        WHERE EXISTS (SELECT FROM sale WHERE customer = c.id);
      SHOW VIEWS;
      """;

  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "warn");
    Path folder = Files.createTempDirectory("serai-prepare");
    try {
      return serve(folder, FIRST_START) && serve(folder, SECOND_START) ? ExitCode.OK : Main.FAILED;
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private boolean serve(Path folder, String script) {
    InetSocketAddress free = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    Listening listening =
        new Listening(free, free, List.of(), new Limits(1, Duration.ofMinutes(1)));
    String password = UUID.randomUUID().toString();
    try (Warehouse warehouse = Warehouse.open(folder)) {
      warehouse.setPassword(Warehouse.ADMIN, password);
      try (Services services = new Services(warehouse, folder, listening);
          Door sql = new Door("sql", listening.sql(), services.sql());
          SqlClient client =
              SqlClient.connect(
                  HostAndPort.fromParts(
                      free.getAddress().getHostAddress(), sql.address().getPort()),
                  password,
                  new PrintWriter(Writer.nullWriter()),
                  spec.commandLine().getErr())) {
        return client.runScript("prepare", script);
      }
    }
  }
}
