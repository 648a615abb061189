package io.serai.sql.function;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a text operand stands for. It is nearly always a constant, so the last answer is kept. */
public class Lookup<T> {
  private final Function<String, T> finder;
  private final Heap nameHeap = new Heap();
  private long name;
  private @Nullable T found;

  public Lookup(Function<String, T> finder) {
    this.finder = finder;
  }

  public final T find(long text, Heap heap) {
    if (found == null || !Words.same(text, heap, name, nameHeap)) {
      found = finder.apply(Words.toString(text, heap));
      nameHeap.truncate(0);
      name = Words.copy(text, heap, nameHeap);
    }
    return found;
  }
}
