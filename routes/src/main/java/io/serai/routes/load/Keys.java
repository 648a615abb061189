package io.serai.routes.load;

import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.column.Words;
import io.serai.core.memory.LongVector;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers distinct keys from 0, in the order in which they come. Many of them spill. */
public final class Keys {
  public static final int NONE = -1;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Each key as {@link #spell} gives it. */
  private final LongVector words = new LongVector();

  /** Where each key starts among those. */
  private final LongVector starts = new LongVector();

  private final LongArrayList spelled = new LongArrayList();

  /** The upper half of a key's hash, and its number plus one. */
  private LongVector slots = LongVector.zeros(16);

  public int find(Column[] key, int row) {
    return (int) slots.get(slotOf(key, row, Hashes.ofRow(key, row))) - 1;
  }

  /** The key's number, which for a new one is how many there were. */
  public int add(Column[] key, int row) {
    long hash = Hashes.ofRow(key, row);
    long at = slotOf(key, row, hash);
    if (slots.get(at) != 0) {
      return (int) slots.get(at) - 1;
    }
    int number = Math.toIntExact(starts.size());
    starts.add(words.size());
    spell(key, row);
    for (int i = 0; i < spelled.size(); i++) {
      words.add(spelled.getLong(i));
    }
    slots.set(at, (hash >>> 32 << 32) | (number + 1L));
    if (starts.size() > slots.size() / 4 * 3) {
      grow();
    }
    return number;
  }

  private long slotOf(Column[] key, int row, long hash) {
    long at = home(hash);
    for (long slot; (slot = slots.get(at)) != 0; at = next(at)) {
      if ((slot ^ hash) >>> 32 == 0 && holds((int) slot - 1, key, row)) {
        break;
      }
    }
    return at;
  }

  private boolean holds(int number, Column[] key, int row) {
    spell(key, row);
    long start = starts.get(number);
    for (int i = 0; i < spelled.size(); i++) {
      if (words.get(start + i) != spelled.getLong(i)) {
        return false;
      }
    }
    return true;
  }

  /** Writes a key as words, so that no key's words are the start of another's. */
  private void spell(Column[] key, int row) {
    spelled.clear();
    for (Column column : key) {
      long word = column.word(row);
      if (column.isVariableWidth() && Words.inHeap(word)) {
        spellLongValue(word, column.heap().bytes());
      } else {
        spelled.add(word);
      }
      if (word == 0) {
        spelled.add(column.isNull(row) ? 1 : 0);
      }
    }
  }

  /** Every value in a heap has at least eight bytes. */
  private void spellLongValue(long word, byte[] heap) {
    spelled.add(Words.reference(0, Words.length(word)));
    int last = Words.offset(word) + Words.length(word) - Long.BYTES;
    for (int at = Words.offset(word); at < last; at += Long.BYTES) {
      spelled.add((long) LONGS.get(heap, at));
    }
    spelled.add((long) LONGS.get(heap, last));
  }

  /** From the upper bits, so that growing reads and writes in sequence. */
  private long home(long hash) {
    return hash >>> Long.numberOfLeadingZeros(slots.size() - 1);
  }

  private long next(long at) {
    return (at + 1) & (slots.size() - 1);
  }

  private void grow() {
    LongVector old = slots;
    slots = LongVector.zeros(2 * old.size());
    for (long from = 0; from < old.size(); from++) {
      long slot = old.get(from);
      if (slot != 0) {
        long at = home(slot);
        while (slots.get(at) != 0) {
          at = next(at);
        }
        slots.set(at, slot);
      }
    }
  }
}
