package io.serai.maintenance.kept;

import io.serai.core.column.BatchSink;
import io.serai.core.error.SqlState;
import io.serai.core.remote.RemoteSnapshot;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.maintenance.Bag;
import io.serai.maintenance.Maintainer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** A database of bags with two integer columns. A commit is sent and shown in separate steps. */
final class FakeSource implements Origins {
  static final List<Type> TYPES = List.of(Type.INTEGER, Type.INTEGER);

  final List<String> refills = new CopyOnWriteArrayList<>();
  final AtomicInteger queries = new AtomicInteger();
  volatile Runnable beforeSnapshot = () -> {};
  volatile boolean isDown;

  private final List<Committed> shown = new CopyOnWriteArrayList<>();
  private long lastNumber;
  private Maintainer maintainer;

  record Committed(long number, long table, Bag change) {}

  void feed(Maintainer other) {
    maintainer = other;
    other.connect(this);
  }

  synchronized void commit(long table, Bag change) {
    show(send(table, change));
  }

  synchronized Committed send(long table, Bag change) {
    long number = ++lastNumber;
    maintainer
        .submit(it -> it.unkept().rows(table, number, List.of(1, 2), change.toBatch(TYPES)))
        .join();
    return new Committed(number, table, change);
  }

  /** Changes a table without saying how. */
  synchronized void rewrite(long table, Bag change) {
    long number = ++lastNumber;
    show(new Committed(number, table, change));
    maintainer.submit(it -> it.unkept().lose(table, number)).join();
  }

  void show(Committed transaction) {
    shown.add(transaction);
  }

  @Override
  public long sourceOf(long table) {
    return 1;
  }

  @Override
  public RemoteSnapshot open(
      long source, Set<Long> tables, boolean exact, Runnable checkCancelled) {
    if (isDown) {
      throw SqlState.CONNECTION_FAILURE.error("the source is down");
    }
    beforeSnapshot.run();
    List<Committed> included = List.copyOf(shown);
    Set<Long> numbers = included.stream().map(Committed::number).collect(Collectors.toSet());
    return new RemoteSnapshot() {
      @Override
      public boolean includes(long transaction) {
        return numbers.contains(transaction);
      }

      @Override
      public void read(long number, long table, Selection selection, BatchSink sink) {
        queries.incrementAndGet();
        Bag rows = new Bag();
        included.stream().filter(it -> it.table() == table).forEach(it -> rows.add(it.change()));
        int[] columns = Layout.bag(TYPES).positions(selection.columnIds());
        rows.weights()
            .forEach(
                (row, copies) -> {
                  for (long copy = 0; copy < copies; copy++) {
                    sink.accept(Bag.of(row).toBatch(TYPES).select(columns));
                  }
                });
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void refills(long table, Set<Long> views, String reason) {
    refills.add(table + " for " + views);
  }
}
