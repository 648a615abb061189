package io.serai.warehouse.usage;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.SqlState;
import io.serai.warehouse.setting.Settings;
import io.serai.warehouse.setting.SettingsState;
import org.junit.jupiter.api.Test;

class TrayTest {
  @Test
  void statementsThatDifferOnlyInConstantsAreCountedTogetherPastTheAllowance() {
    Tray tray = new Tray();
    Trace trace = new Trace(tray);
    SettingsState settings = new Settings("admin", name -> "").current();
    Object lookups = new Object();
    for (int i = 0; i < Tray.BURST + 100; i++) {
      trace.runs("SELECT " + i);
      trace.isOneOf(lookups);
      trace.end(settings, i, i + 1, SqlState.SUCCESSFUL_COMPLETION);
    }

    Tray.Contents left = tray.empty();

    assertThat(left.single())
        .extracting(run -> run.key)
        .hasSize(Tray.BURST)
        .doesNotHaveDuplicates();
    assertThat(left.counted())
        .extracting(run -> run.text + ": " + run.calls)
        .containsExactly("SELECT " + Tray.BURST + ": 100");
  }

  @Test
  void aTrayThatIsNotEmptiedStopsGrowingAndStillCounts() {
    Tray tray = new Tray();
    Trace trace = new Trace(tray);
    SettingsState settings = new Settings("admin", name -> "").current();
    int statements = 200_000;
    for (int i = 0; i < statements; i++) {
      trace.runs("SELECT " + i);
      trace.end(settings, i, i + 1, SqlState.SUCCESSFUL_COMPLETION);
    }

    Tray.Contents left = tray.empty();

    assertThat(left.single()).hasSize(Tray.BURST);
    assertThat(left.unrecorded())
        .isGreaterThan(statements / 2)
        .isEqualTo(statements - Tray.BURST - left.counted().size());
  }
}
