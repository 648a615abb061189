package io.serai.sql.function.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TextSearchTest {
  private static final List<String> LETTERS = List.of("a", "a", "b", "/", "é", "𝄞");

  @Test
  void searchesAndCountsWithinOneValueOfAHeap() {
    Random random = new Random(1);
    Heap heap = new Heap();
    for (int i = 0; i < 5000; i++) {
      String text = text(random, 24);
      String part = text(random, 4);
      long word = Words.of(text, heap);
      long sought = Words.of(part, heap);
      // What follows in the heap must not be found.
      Words.of(part.repeat(8), heap);
      int from = random.nextInt(Words.length(word) + 1);

      assertThat(Slices.indexOf(word, heap, from, sought, heap))
          .isEqualTo(bytes(text).indexOf(bytes(part), from));
      assertThat(CodePoints.count(word, heap)).isEqualTo(text.codePoints().count());
    }
  }

  private static String text(Random random, int limit) {
    return random
        .ints(random.nextInt(limit), 0, random.nextBoolean() ? 4 : LETTERS.size())
        .mapToObj(LETTERS::get)
        .collect(Collectors.joining());
  }

  private static String bytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
