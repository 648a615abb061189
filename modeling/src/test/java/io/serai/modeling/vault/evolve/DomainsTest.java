package io.serai.modeling.vault.evolve;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class DomainsTest {
  private static final Type MONEY = Type.numeric(6, 2);

  @Test
  void aWideTypeHoldsEveryValueOfTheNarrowOne() {
    assertWider(Type.BIGINT, Type.INTEGER);
    assertWider(Type.numeric(10, 0), Type.INTEGER);
    assertWider(Type.NUMERIC, MONEY);
    assertWider(Type.of(Kind.VARCHAR, 9), Type.of(Kind.CHAR, 3));
    assertWider(Type.TIMESTAMP, Type.DATE);
    assertWider(Type.arrayOf(Type.TEXT), Type.arrayOf(Type.INTEGER));
    assertThat(Domains.holds(Type.numeric(9, 0), Type.INTEGER)).isFalse();
    assertThat(Domains.holds(Type.numeric(6, 3), MONEY)).isFalse();
    assertThat(Domains.holds(Type.DOUBLE, Type.BIGINT)).isFalse();
    assertThat(Domains.holds(Type.TIMESTAMPTZ, Type.TIMESTAMP)).isFalse();
  }

  @Test
  void hashesStayOnlyIfKeysAreSpelledAsBefore() {
    assertThat(Domains.keepsHashes(Type.INTEGER, Type.TEXT)).isTrue();
    assertThat(Domains.keepsHashes(MONEY, Type.numeric(4, 1))).isTrue();
    assertThat(Domains.keepsHashes(MONEY, Type.numeric(9, 3))).isFalse();
    assertThat(Domains.keepsHashes(Type.DATE, Type.TIMESTAMP)).isFalse();
    assertThat(Domains.keepsHashes(Type.INTEGER, Type.UUID)).isFalse();
  }

  @Test
  void aValueIsConvertedOnlyIfItStaysTheSame() {
    assertThat(convert("20.00", MONEY, Type.INTEGER)).isEqualTo("20");
    assertThat(convert("100", Type.NUMERIC, Type.INTEGER)).isEqualTo("100");
    assertThat(convert("1.50", MONEY, Type.INTEGER)).isEqualTo("NULL");
    assertThat(convert("1.25", MONEY, Type.numeric(9, 1))).isEqualTo("NULL");
    assertThat(convert("t", Type.BOOLEAN, Type.INTEGER)).isEqualTo("1");
    assertThat(convert("t", Type.BOOLEAN, Type.TEXT)).isEqualTo("true");
    assertThat(convert("a", Type.of(Kind.CHAR, 3), Type.TEXT)).isEqualTo("a");
    assertThat(convert("0.1", Type.REAL, Type.DOUBLE)).isEqualTo("0.10000000149011612");
    assertThat(convert("2020-01-02", Type.TEXT, Type.DATE)).isEqualTo("2020-01-02");
    assertThat(convert("today", Type.TEXT, Type.DATE)).isEqualTo("NULL");
  }

  private static void assertWider(Type wide, Type narrow) {
    assertThat(Domains.holds(wide, narrow)).as("%s holds %s", wide, narrow).isTrue();
    assertThat(Domains.holds(narrow, wide)).as("%s holds %s", narrow, wide).isFalse();
  }

  private static String convert(String text, Type from, Type to) {
    Value value = TextFormat.of(from, ZoneOffset.UTC).parse(text);
    return new Conversion(from, to).apply(value).toString();
  }
}
