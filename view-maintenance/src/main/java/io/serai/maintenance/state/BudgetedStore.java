package io.serai.maintenance.state;

import io.serai.core.column.Batch;
import io.serai.core.error.SqlState;
import io.serai.core.memory.HeapShares;
import io.serai.core.memory.Scratch;
import io.serai.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts what its owner holds, and decides whether more comes from the heap, from disk, or not. */
final class BudgetedStore implements StateStore {
  static final StateStore SHARED =
      new BudgetedStore(new HeapBudget(HeapShares.STATE_BYTES, HeapShares.MAX_STATE_BYTES), true);

  private final @Nullable BudgetedStore parent;
  private final BudgetedStore root;
  private final HeapBudget budget;
  private final ScratchLimit limit;
  private final BooleanSupplier maySpill;
  private final AtomicLong heapBytes = new AtomicLong();

  /** Only the root's is used. */
  private final AtomicLong readersHeapBytes = new AtomicLong();

  private final AtomicLong scratchBytes = new AtomicLong();
  private final AtomicLong spilledBytes = new AtomicLong();

  /** Those of its own structures that have a file. */
  private final List<Space> spilled = new ArrayList<>();

  BudgetedStore(HeapBudget budget, boolean maySpill) {
    this.parent = null;
    this.root = this;
    this.budget = budget;
    this.limit = new ScratchLimit(OptionalLong::empty, scratchBytes::get, scratchBytes::get, false);
    this.maySpill = () -> maySpill;
  }

  /**
   * @param setting null to share the parent's limit
   */
  private BudgetedStore(
      BudgetedStore parent,
      @Nullable Supplier<OptionalLong> setting,
      boolean isReader,
      BooleanSupplier maySpill) {
    this.parent = parent;
    this.root = parent.root;
    this.budget = parent.budget;
    this.maySpill = maySpill;
    ScratchLimit own =
        setting == null ? parent.limit : parent.limit.narrowed(setting, scratchBytes::get);
    this.limit = isReader ? own.forReaders() : own;
  }

  @Override
  public StateStore child() {
    return new BudgetedStore(this, null, false, maySpill);
  }

  @Override
  public StateStore forReaders() {
    return new BudgetedStore(this, null, true, maySpill);
  }

  @Override
  public StateStore limitedTo(Supplier<OptionalLong> scratchLimit) {
    return new BudgetedStore(this, scratchLimit, false, maySpill);
  }

  @Override
  public StateStore onHeapIf(BooleanSupplier mustStay) {
    return new BudgetedStore(
        this, null, false, () -> maySpill.getAsBoolean() && !mustStay.getAsBoolean());
  }

  @Override
  public Records records(List<Type> types, int slots) {
    return new Records(types, slots, new Space(this));
  }

  @Override
  public KeyTable keyTable(List<Type> key, int slots) {
    return new KeyTable(key, slots, new Space(this), new Space(this));
  }

  @Override
  public LongList longList() {
    return new LongList(records(List.of(), 1));
  }

  @Override
  public List<Batch> batchList() {
    return new BatchList(new Space(this));
  }

  @Override
  public long bytes() {
    return heapBytes.get() + scratchBytes.get();
  }

  @Override
  public long scratchBytes() {
    return scratchBytes.get();
  }

  @Override
  public long spilledBytes() {
    return spilledBytes.get();
  }

  @Override
  public void charge(long moreBytes) {
    addHeap(moreBytes);
    if (moreBytes > 0 && !budget.tolerates(root.heapBytes.get(), heapBytes.get())) {
      throw budget.exceeded();
    }
  }

  @Override
  public void chargeScratch(long moreBytes) {
    addScratch(moreBytes, 0);
    if (moreBytes > 0 && budget.isLarge(scratchBytes())) {
      Scratch.requireDisk(moreBytes);
      limit.check(0, scratchBytes());
    }
  }

  @Override
  public void chargeSpilled(long moreBytes) {
    addScratch(moreBytes, moreBytes);
    limit.check(0, scratchBytes());
  }

  @Override
  public boolean wouldSpill(long moreBytes) {
    return !admits(moreBytes, 0) && maySpill.getAsBoolean();
  }

  @Override
  public OptionalLong scratchLimit() {
    return limit.setting().get();
  }

  @Override
  public void requireReserve() {
    if (budget.isLarge(scratchBytes())) {
      limit.forReaders().check(0, 0);
    }
  }

  @Override
  public void close() {
    List<Space> spaces;
    synchronized (spilled) {
      spaces = List.copyOf(spilled);
    }
    spaces.forEach(Space::discardFile);
    addHeap(-heapBytes.get());
    addScratch(-scratchBytes.get(), 0);
  }

  /** Counts more of the heap for a structure that holds some, unless that is to spill instead. */
  boolean takeHeap(long more, long held) {
    if (admits(more, held)) {
      addHeap(more);
    } else if (maySpill.getAsBoolean()) {
      return false;
    } else {
      charge(more);
    }
    return true;
  }

  /** Counts more of the disk for a structure that holds some, or throws. */
  void takeScratch(Space space, long more, long held) {
    if (!maySpill.getAsBoolean()) {
      throw SqlState.OUT_OF_MEMORY.error("the values of one page of state exceed 1 GB");
    }
    Scratch.requireDisk(more);
    limit.check(more, held);
    addScratch(more, more);
    if (held == 0) {
      synchronized (spilled) {
        spilled.add(space);
      }
    }
  }

  void freeScratch(Space space, long bytes) {
    addScratch(-bytes, 0);
    synchronized (spilled) {
      spilled.remove(space);
    }
  }

  void addHeap(long more) {
    for (BudgetedStore store = this; store != null; store = store.parent) {
      store.heapBytes.addAndGet(more);
    }
    if (limit.isReader()) {
      root.readersHeapBytes.addAndGet(more);
    }
  }

  private boolean admits(long more, long held) {
    boolean isReader = limit.isReader();
    long ofReaders = root.readersHeapBytes.get() + (isReader ? more : 0);
    return budget.admits(root.heapBytes.get() + more, ofReaders, isReader, held + more);
  }

  private void addScratch(long more, long written) {
    for (BudgetedStore store = this; store != null && more != 0; store = store.parent) {
      store.scratchBytes.addAndGet(more);
      store.spilledBytes.addAndGet(written);
    }
  }
}
