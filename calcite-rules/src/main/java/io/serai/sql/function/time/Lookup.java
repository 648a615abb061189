package io.serai.sql.function.time;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Zones;
import io.serai.sql.function.CallSite;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a text operand names. It is nearly always a constant, so the last answer is kept. */
public abstract class Lookup<T> {
  private final Function<String, T> finder;
  private final Heap nameHeap = new Heap();
  private long name;
  private @Nullable T found;

  private Lookup(Function<String, T> finder) {
    this.finder = finder;
  }

  final T find(long text, Heap heap) {
    if (found == null || !Words.same(text, heap, name, nameHeap)) {
      found = finder.apply(Words.toString(text, heap));
      nameHeap.truncate(0);
      name = Words.copy(text, heap, nameHeap);
    }
    return found;
  }

  /** Finds time zones. */
  public static final class OfZone extends Lookup<ZoneId> {
    public OfZone() {
      super(Zones::named);
    }
  }

  /** Finds the fields of a call's second operand. */
  public static final class OfField extends Lookup<Field> {
    public OfField(CallSite site) {
      super(name -> Field.named(name, site.operand(1).type().kind()));
    }
  }
}
