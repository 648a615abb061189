package io.serai.acceptance.postgres;

import static io.serai.core.remote.Keep.AUXILIARY;
import static io.serai.core.remote.Keep.COPY;
import static io.serai.core.remote.Keep.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import io.serai.core.remote.Keep;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under constant writes, readers and subscribers see only states that the sources had. */
class RealStatesTest {
  private static final boolean LONG = Boolean.getBoolean("serai.long");
  private static final int STATES = LONG ? 100 : 2;

  /** The queries of each list give one number in one state, and another in any other state. */
  private static final List<List<String>> WITNESSES =
      List.of(
          List.of("SELECT account_moves FROM total", "SELECT sum(account_moves) FROM by_branch"),
          List.of("SELECT sum(account_moves) FROM by_owner", "SELECT account_moves FROM total"),
          List.of("SELECT sum(account_moves) FROM by_branch", "SELECT sum(moves) FROM account"),
          List.of("SELECT sum(moves) FROM account", "SELECT sum(account_moves) FROM by_owner"),
          List.of("SELECT sum(owner_moves) FROM by_owner", "SELECT sum(moves) FROM owner"),
          List.of("SELECT owner_moves FROM owners", "SELECT sum(owner_moves) FROM by_owner"),
          List.of("SELECT max(region_moves) FROM by_owner", "SELECT max(moves) FROM region"),
          List.of("SELECT max(moves) FROM region", "SELECT max(region_moves) FROM by_owner"));

  @ParameterizedTest
  @CsvSource({"NOTHING, NOTHING", "NOTHING, COPY", "AUXILIARY, NOTHING"})
  void everyReadHasOneRealState(Keep ofAccounts, Keep ofOwners) throws SQLException {
    try (Bank bank = new Bank(SeraiProcess.shared(), ofAccounts, ofOwners);
        Subscriber byOwner = new Subscriber(bank.connect(), "by_owner");
        Subscriber byBranch = new Subscriber(bank.connect(), "by_branch")) {
      bank.startWritingAtSources();
      bank.startWritingInSerai();
      Set<List<String>> states = new HashSet<>();
      while (states.size() < STATES) {
        bank.assertMoneyIsWhole();
        WITNESSES.forEach(queries -> assertOneState(bank, queries.get(0), queries.get(1)));
        states.add(bank.query("TABLE total"));
      }
      bank.stopWriting();
      bank.assertViews();
      bank.assertSawOnlyRealStates(byOwner, "by_owner");
      bank.assertSawOnlyRealStates(byBranch, "by_branch");
    }
  }

  @Test
  void verifyFindsNoDifferenceUnderWrites() throws SQLException {
    try (Bank bank = new Bank(SeraiProcess.shared(), NOTHING, AUXILIARY)) {
      bank.startWritingAtSources();
      for (int round = 0; round < STATES; round++) {
        for (String view : Bank.VIEWS.keySet()) {
          assertThat(bank.query("VERIFY " + view)).as(view).isEmpty();
        }
      }
    }
  }

  @Test
  void aChangeOfModeInAnyDirectionShowsNothingToASubscriber() throws SQLException {
    try (Bank bank = new Bank(SeraiProcess.shared(), COPY, NOTHING);
        Subscriber byOwner = new Subscriber(bank.connect(), "by_owner");
        Subscriber unchanging = new Subscriber(bank.connect(), "unchanging")) {
      bank.startWritingAtSources();
      for (int lap = 0; lap < (LONG ? 10 : 1); lap++) {
        for (Keep keep : List.of(AUXILIARY, NOTHING, COPY, NOTHING, AUXILIARY, COPY)) {
          bank.accounts.serai("ALTER SOURCE @ SET (keep = '" + keep + "')");
          bank.assertMoneyIsWhole();
          bank.accounts.sync();
          bank.assertMoneyIsWhole();
        }
      }
      bank.stopWriting();
      bank.assertViews();
      bank.accounts.assertMirrored("account", "branch");
      bank.assertSawOnlyRealStates(byOwner, "by_owner");

      bank.accounts.write("INSERT INTO account VALUES (99, 0, 0, 0, 0)");
      unchanging.awaitContents(List.of(Bank.MONEY + "|41"));
      assertThat(unchanging.changes()).as("the snapshot, and then one update").hasSize(3);
    }
  }

  @Test
  void viewsThatNeedASourceThatIsDownWaitAndTheOthersGoOn() throws SQLException {
    try (Bank bank = new Bank(SeraiProcess.shared(), NOTHING, NOTHING);
        Subscriber byOwner = new Subscriber(bank.connect(), "by_owner")) {
      bank.accounts.write(bank.transfer());
      bank.assertViews();
      bank.accounts.postgres.stop();
      try {
        bank.owners.write(bank.relocation());
        bank.owners.sync();
        assertThat(bank.query("SELECT owner_moves FROM owners")).containsExactly("1");
        Mirroring.eventually(() -> bank.status("by_owner").contains(bank.accounts.name + "\""));
        assertThat(bank.status("by_owner")).contains("|waiting|");
        assertThat(bank.status("owners")).contains("|current|");
        assertThat(bank.query("SELECT account_moves FROM total")).containsExactly("2");
        assertThat(bank.accounts.refusal("TABLE @.account")).contains(bank.accounts.name);

        bank.owners.write(bank.relocation());
        bank.owners.sync();
        assertThat(bank.query("SELECT owner_moves FROM owners")).containsExactly("2");
      } finally {
        bank.accounts.postgres.start();
      }
      bank.accounts.write(bank.transfer());
      Mirroring.eventually(
          () ->
              bank.accounts.status().contains("|running|")
                  && bank.status("by_owner").contains("|current|"));
      bank.assertViews();
      bank.assertSawOnlyRealStates(byOwner, "by_owner");
    }
  }

  /** Asks in one statement, and then in a block. */
  private static void assertOneState(Bank bank, String first, String second) {
    try {
      assertThat(bank.query("SELECT (%s) - (%s)".formatted(first, second)))
          .as("%s beside %s", first, second)
          .containsExactly("0");
      bank.execute("BEGIN");
      List<String> answer = bank.query(first);
      assertThat(bank.query(second)).as("%s after %s", second, first).isEqualTo(answer);
      assertThat(bank.query(first)).as("%s again", first).isEqualTo(answer);
      bank.execute("COMMIT");
    } catch (SQLException e) {
      throw new AssertionError(first + " and " + second + ": " + e.getMessage(), e);
    }
  }
}
