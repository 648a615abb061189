package io.serai.routes.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.core.error.SeraiException;
import io.serai.core.fence.Term;
import io.serai.core.source.SourceSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  private static final String URL = "jdbc:postgresql://127.0.0.1:5432/shop";

  @ParameterizedTest
  @ValueSource(
      strings = {
        URL + "?password=s3cret",
        URL + "?ssl=true&sslpassword=s3cret&user=x",
        URL + "?PASSWORD=s3cret",
        URL + "?password=one&s3cret",
        URL + ";password=s3cret",
        "jdbc:postgresql://me:s3cret@127.0.0.1/shop",
        "jdbc:postgresql://me:s3cret/x?@127.0.0.1/shop",
        "postgres://me:s3cret@127.0.0.1/shop",
        "host=127.0.0.1 password=s3cret"
      })
  void aSecretInAUrlIsNeverShown(String url) {
    assertThat(Options.redact("url", url)).doesNotContain("s3cret");
  }

  @Test
  void whatIsNoSecretIsShown() {
    assertThat(Options.redact("url", URL + "?sslmode=require&password=x"))
        .isEqualTo(URL + "?sslmode=require&password=********");
    assertThat(Options.redact("password", "x{{env:SHOP}}")).isEqualTo("********");
  }

  @Test
  void theDriverGetsSecretsOnlyAsProperties() {
    Options options = with("url", URL + "?password=a%26b");
    assertThat(options.url()).isEqualTo(URL);
    assertThat(options.properties()).containsEntry("password", "a&b");
    assertThat(options).hasToString("source shop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          url              | postgres://me:s3cret@127.0.0.1/shop             | valid url
          url              | jdbc:postgresql://127.0.0.1/shop?password=s3cret% | valid url
          pasword          | s3cret                                          | no option "pasword"
          keep             | all                                             | invalid value
          max_retained_wal | 10                                              | invalid value
          max_retained_wal | 0MB                                             | invalid value
          tables           | a,                                              | invalid value
          tables           | a.b.c                                           | invalid value
          tables           | "a                                              | invalid value
          schema           | a, b                                            | one name
          """)
  void badOptionsAreRefused(String option, String value, String message) {
    assertThatThrownBy(() -> with(option, value))
        .isInstanceOf(SeraiException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  @Test
  void sizesHavePostgresUnits() {
    assertThat(with("max_retained_wal", "64 kB").maxRetainedWal()).isEqualTo(65_536);
    assertThat(with("max_retained_wal", "2GB").maxRetainedWal()).isEqualTo(2L << 30);
    assertThat(with("max_retained_wal", "unlimited").maxRetainedWal()).isEqualTo(Long.MAX_VALUE);
  }

  private static Options with(String option, String value) {
    Map<String, String> options = new HashMap<>(Map.of("url", URL, "username", "reader"));
    options.put(option, value);
    return Options.of(
        new SourceSettings("shop", "id", "token", options, Path.of("unused"), Term.ALONE));
  }
}
