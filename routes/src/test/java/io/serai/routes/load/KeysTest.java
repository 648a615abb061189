package io.serai.routes.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeysTest {
  private final Keys keys = new Keys();

  @Test
  void numbersEachKeyOnceWhereverItsBytesLie() {
    int count = 50_000;
    for (int i = 0; i < count; i++) {
      assertThat(keys.add(key("", "k".repeat(i % 20) + i / 2, i % 2L), 0)).isEqualTo(i);
    }
    for (int i = 0; i < count; i++) {
      assertThat(keys.add(key("an earlier value", "k".repeat(i % 20) + i / 2, i % 2L), 0))
          .isEqualTo(i);
    }
    assertThat(keys.find(key("", "kkkkkkkkkk", 0L), 0)).isEqualTo(Keys.NONE);
  }

  @Test
  void tellsNullFromZero() {
    assertThat(List.of(keys.add(key("", "", 0L), 0), keys.add(key("", "", null), 0)))
        .containsExactly(0, 1);
    assertThat(keys.find(key("", "", null), 0)).isEqualTo(1);
  }

  private static Column[] key(String padding, String text, Long number) {
    Column[] key = Batch.of(List.of(Type.TEXT, Type.BIGINT)).columns();
    Words.of(padding, key[0].heap());
    key[0].append(Words.of(text, key[0].heap()));
    if (number == null) {
      key[1].appendNull();
    } else {
      key[1].append(number);
    }
    return key;
  }
}
