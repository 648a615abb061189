package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import io.serai.core.remote.Keep;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Serai is killed with one source in each of the modes that keep less, and both being written. */
class KeepCrashTest {
  private static final int LAPS = Boolean.getBoolean("serai.long") ? 6 : 1;

  @Test
  void viewsAreRightAfterAKillInAStreamAFillAndAChangeOfMode() throws SQLException {
    try (SeraiProcess server = SeraiProcess.start(Map.of());
        Bank bank = new Bank(server, Keep.NOTHING, Keep.AUXILIARY)) {
      List<Mirroring> sources = List.of(bank.accounts, bank.owners);
      for (Mirroring source : sources) {
        source.write(
            """
            CREATE TABLE entry (id int PRIMARY KEY, amount int);
            INSERT INTO entry SELECT i, i % 97 FROM generate_series(1, 50000) i""");
        source.sync();
      }
      for (int lap = 0; lap < LAPS; lap++) {
        killInAStream(server, bank);
        killInAFill(server, bank, sources, "sums" + lap, lap + 2);
        killInAChangeOfMode(
            server, bank, Keep.values()[(lap + 1) % 3], Keep.values()[(lap + 2) % 3]);
        for (Mirroring source : sources) {
          source.write("DELETE FROM entry WHERE id % 1000 = " + lap);
          source.assertViews("sums" + lap);
        }
      }
    }
  }

  private static void killInAStream(SeraiProcess server, Bank bank) throws SQLException {
    bank.startWritingAtSources();
    for (int i = 0; i < 5; i++) {
      bank.accounts.sync();
      bank.assertMoneyIsWhole();
    }
    server.kill();
    recover(bank);
  }

  private static void killInAFill(
      SeraiProcess server, Bank bank, List<Mirroring> sources, String view, int modulus)
      throws SQLException {
    String scans = "(SELECT seq_scan FROM pg_stat_user_tables WHERE relname = 'entry')";
    String scansBefore = bank.owners.atSource(scans).get(0);
    bank.startWritingAtSources();
    for (Mirroring source : sources) {
      source.createView(
          view,
          "SELECT id %% %d AS k, sum(amount), max(id) FROM @.entry GROUP BY 1".formatted(modulus));
    }
    // The count of scans ends the wait if the fill fell between two looks.
    bank.owners.awaitAtSource(
        "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE query ~ 'amount.* FROM .*entry'"
            + " AND pid <> pg_backend_pid() AND application_name ILIKE 'serai%') OR "
            + scans
            + " > "
            + scansBefore);
    server.kill();
    for (Mirroring source : sources) {
      source.write("UPDATE entry SET amount = amount + 1 WHERE id % 1000 = 7");
    }
    recover(bank);
    for (Mirroring source : sources) {
      source.assertViews(view);
    }
  }

  /** Each change of mode has been committed, but the tables are still being read for it. */
  private static void killInAChangeOfMode(
      SeraiProcess server, Bank bank, Keep ofAccounts, Keep ofOwners) throws SQLException {
    bank.startWritingAtSources();
    bank.accounts.serai("ALTER SOURCE @ SET (keep = '" + ofAccounts + "')");
    bank.owners.serai("ALTER SOURCE @ SET (keep = '" + ofOwners + "')");
    server.kill();
    recover(bank);
    assertThat(bank.accounts.query("SHOW CREATE SOURCE @").get(0)).contains("'" + ofAccounts + "'");
    assertThat(bank.owners.query("SHOW CREATE SOURCE @").get(0)).contains("'" + ofOwners + "'");
  }

  private static void recover(Bank bank) throws SQLException {
    bank.restart();
    bank.assertMoneyIsWhole();
    bank.stopWriting();
    bank.assertViews();
  }
}
