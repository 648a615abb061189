package io.serai.core.value;

import static io.serai.core.value.TextFormatTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.SqlState;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZonesTest {
  @ParameterizedTest
  @CsvSource({"europe/PARIS, Europe/Paris", "UTC+3, -03:00", "5.5, +05:30", "CET, CET", "utc, Z"})
  void readsASetting(String name, ZoneId zone) {
    assertThat(Zones.setting(name)).isEqualTo(zone);
  }

  @ParameterizedTest
  @CsvSource({"CET, +01:00", "+03, -03:00", "pdt, -07:00"})
  void prefersAnAbbreviationInAnExpression(String name, ZoneId zone) {
    assertThat(Zones.named(name)).isEqualTo(zone);
  }

  @Test
  void refusesAnUnknownName() {
    assertRefused(SqlState.INVALID_PARAMETER_VALUE, () -> Zones.setting("Mars/Olympus"));
  }
}
