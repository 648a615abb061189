package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Books that always balance at the source always do in Serai, whatever makes it read again. */
class UpheavalTest {
  private static final int ROUNDS = Boolean.getBoolean("serai.long") ? 25 : 1;
  private static final String BALANCE =
      "SELECT sum(amount) FROM (SELECT amount FROM @.account UNION ALL SELECT amount FROM @.entry) t";

  @AutoClose private final Mirroring m = new Mirroring();
  private volatile boolean writing = true;

  private interface Upheaval {
    void run() throws SQLException;
  }

  UpheavalTest() throws SQLException {
    m.write(
        """
        CREATE TABLE account (id int, side bool, amount int, PRIMARY KEY (id, side))
          PARTITION BY LIST (side);
        CREATE TABLE debit PARTITION OF account FOR VALUES IN (true);
        CREATE TABLE credit PARTITION OF account FOR VALUES IN (false);
        CREATE TABLE entry (amount int);
        INSERT INTO account SELECT n, true, 0 FROM generate_series(0, 999) n
        """);
  }

  @Test
  void theBooksBalanceInEveryRead() throws SQLException, InterruptedException, ExecutionException {
    List<FutureTask<Void>> writers = List.of(startWriter(0), startWriter(1));
    try {
      m.attach();
      m.serai("CREATE MATERIALIZED VIEW @_balance AS " + BALANCE);
      List<Upheaval> upheavals = new ArrayList<>(upheavals());
      for (int round = 0; round < ROUNDS; round++) {
        Collections.shuffle(upheavals, new Random(round));
        for (Upheaval upheaval : upheavals) {
          upheaval.run();
          assertThat(m.query("TABLE @_balance")).containsExactly("0");
          m.sync();
          assertThat(m.query("TABLE @_balance")).containsExactly("0");
        }
      }
    } finally {
      writing = false;
    }
    for (FutureTask<Void> writer : writers) {
      writer.get();
    }
    m.assertMirrored("account", "entry");
  }

  private List<Upheaval> upheavals() {
    String sessions = " FROM pg_stat_activity WHERE application_name LIKE 'serai%'";
    return List.of(
        () -> m.serai("ALTER SOURCE @ RELOAD TABLE account"),
        () -> m.serai("ALTER SOURCE @ RELOAD TABLE entry"),
        () -> m.write("DO $$ BEGIN EXECUTE format('CREATE TABLE t%s ()', txid_current()); END $$"),
        () -> m.write("SELECT pg_terminate_backend(pid)" + sessions),
        () ->
            m.write(
                """
                ALTER TABLE account ALTER amount TYPE int USING amount + 1;
                INSERT INTO entry VALUES (-1000)
                """),
        () ->
            m.write(
                """
                ALTER TABLE account DETACH PARTITION credit;
                INSERT INTO entry SELECT -count(*) FROM credit; UPDATE credit SET amount = amount + 1;
                ALTER TABLE account ATTACH PARTITION credit FOR VALUES IN (false)
                """),
        () ->
            m.write(
                """
                BEGIN; LOCK account; CREATE TEMP TABLE moved AS TABLE credit; TRUNCATE credit;
                INSERT INTO account SELECT id, true, amount FROM moved; COMMIT
                """),
        () -> {
          m.pause();
          m.write("SELECT pg_drop_replication_slot('" + m.installed() + "')");
          m.resume();
        });
  }

  /** Each writer has accounts of its own, so that neither waits for the other's rows. */
  private FutureTask<Void> startWriter(int parity) {
    FutureTask<Void> writer =
        new FutureTask<>(
            () -> {
              Random random = new Random(parity);
              try (Connection connection = m.postgres.connect(m.database)) {
                while (writing) {
                  Mirroring.run(
                      connection,
                      """
                      UPDATE account SET amount = amount + %1$d, side = NOT side WHERE id = %2$d;
                      SELECT pg_sleep(0.001); INSERT INTO entry VALUES (-%1$d)
                      """
                          .formatted(random.nextInt(9), 2 * random.nextInt(500) + parity));
                }
              }
              return null;
            });
    new Thread(writer).start();
    return writer;
  }
}
