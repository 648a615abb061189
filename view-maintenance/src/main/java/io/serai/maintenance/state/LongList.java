package io.serai.maintenance.state;

import it.unimi.dsi.fastutil.Arrays;

/** A list of numbers or ids that may be as long as the data, since it spills. */
public final class LongList {
  private final Records values;

  LongList(Records values) {
    this.values = values;
  }

  public int size() {
    return values.idLimit() - 1;
  }

  public long get(int index) {
    return values.slot(index + 1, 0);
  }

  public int getId(int index) {
    return (int) get(index);
  }

  public void set(int index, long value) {
    values.setSlot(index + 1, 0, value);
  }

  public void add(long value) {
    values.setSlot(values.add(), 0, value);
  }

  /** Becomes so many zeros. */
  public void reset(int size) {
    clear();
    values.addRun(size);
  }

  public void sort() {
    Arrays.quickSort(0, size(), (a, b) -> Long.compare(get(a), get(b)), this::swap);
  }

  /** Gives back all but a little of its memory. */
  public void clear() {
    values.clear();
  }

  private void swap(int a, int b) {
    long held = get(a);
    set(a, get(b));
    set(b, held);
  }
}
