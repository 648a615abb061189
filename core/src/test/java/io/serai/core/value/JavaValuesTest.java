package io.serai.core.value;

import static io.serai.core.value.TextFormatTest.assertRefused;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JavaValuesTest {
  static Stream<Object> objects() {
    return Stream.of(
        true,
        Short.MIN_VALUE,
        Integer.MAX_VALUE,
        Long.MIN_VALUE,
        0.1f,
        Double.NEGATIVE_INFINITY,
        new BigDecimal("-123456789012345678901234567890.10"),
        "żółw and more",
        new byte[] {0, -1},
        LocalDate.of(-43, 3, 15),
        LocalDate.MAX,
        LocalTime.MAX,
        LocalDateTime.parse("1969-12-31T23:59:59.999999"),
        LocalDateTime.MIN,
        OffsetDateTime.parse("2024-06-01T12:00Z"),
        new UUID(-1, 1));
  }

  @ParameterizedTest
  @MethodSource("objects")
  void comesBackEqual(Object object) {
    assertThat(JavaValues.toJava(JavaValues.fromJava(object))).isEqualTo(object);
  }

  @Test
  void takesTheTypeThatIsAskedFor() {
    ZoneId paris = ZoneId.of("Europe/Paris");
    assertThat(JavaValues.fromJava(LocalDate.of(2024, 6, 1), Type.TIMESTAMPTZ, paris))
        .hasToString("2024-05-31 22:00:00+00");
    assertThat(JavaValues.fromJava(0.125, Type.numeric(4, 2), UTC)).hasToString("0.13");
    assertThat(JavaValues.fromJava(new BigDecimal("100.00"), Type.INTEGER, UTC)).hasToString("100");
    assertThat(JavaValues.fromJava(Duration.ofMillis(-90_500), Type.INTERVAL, UTC))
        .hasToString("-00:01:30.5");
    assertThat(JavaValues.fromJava(null, Type.UUID, UTC)).isEqualTo(Value.nullOf(Type.UUID));
  }

  @Test
  void refusesWhatItWouldHaveToChange() {
    assertRefused(
        SqlState.INVALID_TEXT_REPRESENTATION, () -> JavaValues.fromJava(1.5, Type.INTEGER, UTC));
    assertRefused(
        SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
        () -> JavaValues.fromJava(1L << 40, Type.INTEGER, UTC));
    assertRefused(SqlState.DATATYPE_MISMATCH, () -> JavaValues.fromJava(new Object()));
  }
}
