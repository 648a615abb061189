package io.serai.routes.option;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.fence.Term;
import io.serai.core.source.SourceSettings;
import io.serai.core.source.SourceType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyOnlyTest {
  @ParameterizedTest
  @CsvSource({
    "files, path, cannot be read again",
    "kafka, brokers, cannot be read again",
    "camel, uri, cannot be read again",
    "jdbc, url, old values",
    "mysql, url, cascade",
    "postgres, t24_tables, T24"
  })
  void aSourceThatCannotAnswerExactlySaysWhy(String name, String option, String reason) {
    SourceType type =
        ServiceLoader.load(SourceType.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(it -> it.name().equals(name))
            .findFirst()
            .orElseThrow();
    for (String keep : List.of("auxiliary", "nothing")) {
      SourceSettings settings =
          new SourceSettings(
              "s", "id", "token", Map.of("keep", keep, option, "x"), Path.of("unused"), Term.ALONE);
      Problem refusal =
          catchThrowableOfType(SeraiException.class, () -> type.connector(settings)).problem();
      assertThat(refusal.state()).isEqualTo(SqlState.FEATURE_NOT_SUPPORTED);
      assertThat(refusal.message()).contains(keep, reason);
      assertThat(refusal.hint()).contains("keep = 'copy'");
    }
  }
}
