package io.serai.maintenance.kept;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Table;
import io.serai.core.column.Batch;
import io.serai.core.remote.Keep;
import io.serai.core.value.Value;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Timeline;
import io.serai.maintenance.timeline.UnkeptChanges;
import io.serai.maintenance.view.KeptInputs;
import io.serai.maintenance.view.ViewStatus;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.storage.Commit;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Maintains the tables that views scan in place of those that are not copied. Only {@link
 * #connect}, {@link #wanted}, {@link #inquire} and {@link #metrics} may be called off the commit
 * thread.
 */
public final class Keeper implements KeptInputs, AutoCloseable {
  private final Surroundings around;
  private final Shelf shelf = new Shelf();
  private final Map<Long, List<KeptTable>> byView = new ConcurrentHashMap<>();
  private final Map<Long, AuxiliaryView> auxiliaries = new ConcurrentHashMap<>();
  private final Multimap<Long, AuxiliaryView> byBase = ArrayListMultimap.create();
  private final Map<Long, RemoteView> remotes = new ConcurrentHashMap<>();
  private final Multiset<Long> refillsByView = ConcurrentHashMultiset.create();

  /** The unkept tables that the open commit has changed. */
  private final Set<Long> changed = new HashSet<>();

  /** By table and column, what old rows hold in the columns that the open commit has added. */
  private final Table<Long, Integer, Value> newColumns = HashBasedTable.create();

  /** The auxiliary views, each after the one that reduces it. */
  private List<AuxiliaryView> inOrder = List.of();

  private volatile Map<Long, Set<Integer>> wanted = Map.of();

  /** True at first, so that what no view came back for is dropped. */
  private boolean plansChanged = true;

  public Keeper(Store store, Timeline timeline, StateStore state) {
    this.around = new Surroundings(store, timeline, state);
  }

  /** Nothing is asked of a source before this. */
  public void connect(Origins origins) {
    around.connect(origins);
  }

  /** By unkept table, the ids of the columns that any view uses. */
  public Map<Long, Set<Integer>> wanted() {
    return wanted;
  }

  /** For a reader of unkept tables at a timestamp. */
  public Inquiry inquire(Set<Long> tables, long timestamp, Runnable checkCancelled) {
    return new Inquiry(around, tables, wanted::containsKey, timestamp, () -> 0, checkCancelled);
  }

  public KeptMetrics metrics(long view) {
    RemoteView remote = remotes.get(view);
    long queries =
        (remote == null ? 0 : remote.queries())
            + auxiliariesOf(view).mapToLong(AuxiliaryView::queries).sum();
    return new KeptMetrics(queries, refillsByView.count(view));
  }

  /** Names the commit that every call up to {@link #endStep} writes to. */
  public void begin(Snapshot previous, Commit commit) {
    shelf.begin(previous, commit);
  }

  /** See {@link io.serai.maintenance.timeline.Changeset#keep}. */
  public void keep(long view, List<KeptTable> tables) {
    if (tables.isEmpty() && !byView.containsKey(view)) {
      return;
    }
    plansChanged = true;
    noteLostReductions(view, tables);
    byView.compute(view, (id, old) -> tables.isEmpty() ? null : tables);
    for (KeptTable table : tables) {
      if (table.keep() == Keep.AUXILIARY) {
        keepAuxiliary(table);
      }
    }
    keepRemote(view, Inputs.of(tables.stream().filter(it -> it.keep() == Keep.NOTHING).toList()));
  }

  /** Takes the changes of one transaction of the open commit. */
  public UnkeptChanges at(long timestamp) {
    return new Arrivals(timestamp);
  }

  /** See {@link RemoteView#stopAt}. */
  public Stop stopAt(long view, Snapshot snapshot) {
    RemoteView remote = remotes.get(view);
    return remote == null ? new Stop(snapshot).end(Stop.State.MISSED) : remote.stopAt(snapshot);
  }

  @Override
  public Set<Long> storedInputs(long view) {
    RemoteView remote = remotes.get(view);
    return remote == null ? Set.of() : remote.inputs().stored();
  }

  @Override
  public void beginStep() {
    if (plansChanged) {
      takeUpPlans();
    }
    inOrder.forEach(AuxiliaryView::flush);
  }

  @Override
  public void endStep(long timestamp, LongPredicate isDerived) {
    Snapshot previous = shelf.previous();
    Commit commit = shelf.commit();
    for (RemoteView remote : remotes.values()) {
      Inputs inputs = remote.inputs();
      if (!Collections.disjoint(inputs.unkept(), changed)
          || inputs.stored().stream()
              .anyMatch(id -> !Objects.equals(previous.table(id), commit.table(id)))) {
        remote.fallBehind(previous, timestamp);
      }
      remote.record(isDerived);
    }
    changed.clear();
    newColumns.clear();
    around.journal().endCommit(timestamp);
  }

  @Override
  public List<ViewStatus> statuses(long view) {
    if (!byView.containsKey(view)) {
      return List.of();
    }
    return Stream.concat(
            auxiliariesOf(view).map(AuxiliaryView::status),
            Stream.ofNullable(remotes.get(view)).map(RemoteView::status))
        .toList();
  }

  /** Starts the fills and rounds that are due, once a commit is visible. */
  public void startWork(Snapshot latest, Map<Long, ViewStatus> views) {
    auxiliaries.values().forEach(AuxiliaryView::startFill);
    remotes.forEach(
        (view, remote) -> {
          if (Stream.concat(
                  auxiliariesOf(view).map(AuxiliaryView::status),
                  remote.inputs().stored().stream().map(views::get))
              .allMatch(input -> input == null || input.state() == ViewStatus.State.CURRENT)) {
            remote.startWork(latest);
          } else {
            remote.waitForInputs();
          }
        });
  }

  @Override
  public void close() {
    auxiliaries.values().forEach(AuxiliaryView::close);
    remotes.values().forEach(RemoteView::close);
    around.close();
  }

  private void noteLostReductions(long view, List<KeptTable> next) {
    for (KeptTable old : tablesOf(view)) {
      if (old.reduction() != null
          && next.stream()
              .anyMatch(
                  it ->
                      it.reduction() == null
                          && it.unkept().equals(old.unkept())
                          && !auxiliaries.containsKey(it.id()))) {
        refills(AuxiliaryView.baseOf(old), Set.of(view), "no foreign key leaves rows out any more");
      }
    }
  }

  private void keepAuxiliary(KeptTable table) {
    AuxiliaryView old = auxiliaries.get(table.id());
    if (old != null && old.table().hasTypesOf(table)) {
      return;
    }
    if (old != null) {
      old.flush();
      remove(old);
    }
    long base = AuxiliaryView.baseOf(table);
    AuxiliaryView auxiliary =
        new AuxiliaryView(
            table, around, shelf, auxiliaries::get, why -> refills(base, usersOf(table), why));
    if (!auxiliary.isFilled()) {
      findDonor(auxiliary);
    }
    auxiliaries.put(table.id(), auxiliary);
    byBase.put(base, auxiliary);
  }

  private void findDonor(AuxiliaryView needy) {
    Map<Integer, Value> added = newColumns.row(needy.base());
    for (AuxiliaryView donor : byBase.get(needy.base())) {
      if (shelf.wasExact(donor.table().id()) && needy.fillFrom(donor.table(), added)) {
        return;
      }
    }
  }

  private void remove(AuxiliaryView auxiliary) {
    auxiliaries.remove(auxiliary.table().id());
    byBase.remove(auxiliary.base(), auxiliary);
    auxiliary.close();
  }

  /** A view that is planned again, and has the same tables, goes on as it was. */
  private void keepRemote(long view, Inputs inputs) {
    RemoteView old = remotes.get(view);
    if (old != null && old.inputs().isLike(inputs)) {
      old.replan(inputs);
      return;
    }
    if (old != null) {
      remotes.remove(view);
      old.close();
    }
    if (!inputs.own().isEmpty()) {
      remotes.put(
          view,
          new RemoteView(inputs, around, shelf, (table, why) -> refills(table, Set.of(view), why)));
    }
  }

  private void takeUpPlans() {
    plansChanged = false;
    List<KeptTable> tables = byView.values().stream().flatMap(List::stream).toList();
    Set<Long> needed =
        tables.stream().flatMap(it -> it.stored().keySet().stream()).collect(Collectors.toSet());
    List.copyOf(Maps.filterKeys(auxiliaries, id -> !needed.contains(id)).values())
        .forEach(this::remove);
    inOrder =
        tables.stream()
            .map(it -> auxiliaries.get(it.id()))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    shelf.dropAllBut(needed);
    refillsByView.elementSet().retainAll(byView.keySet());
    Map<Long, Set<Integer>> columns = new HashMap<>();
    for (KeptTable table : tables) {
      for (PlanNode.Scan scan : PlanNodes.scans(table.input())) {
        if (table.unkept().contains(scan.relation())) {
          columns
              .computeIfAbsent(scan.relation(), id -> new HashSet<>())
              .addAll(scan.selection().columnIds());
        }
      }
    }
    wanted = Map.copyOf(Maps.transformValues(columns, Set::copyOf));
  }

  private void refills(long table, Set<Long> views, String reason) {
    refillsByView.addAll(views);
    if (around.isConnected() && !views.isEmpty()) {
      around.origins().refills(table, views, reason);
    }
  }

  private Set<Long> usersOf(KeptTable table) {
    return Set.copyOf(
        Maps.filterValues(byView, its -> its.stream().anyMatch(it -> it.id() == table.id()))
            .keySet());
  }

  private List<KeptTable> tablesOf(long view) {
    return byView.getOrDefault(view, List.of());
  }

  private Stream<AuxiliaryView> auxiliariesOf(long view) {
    return tablesOf(view).stream().map(it -> auxiliaries.get(it.id())).filter(Objects::nonNull);
  }

  private final class Arrivals implements UnkeptChanges {
    private final long timestamp;

    Arrivals(long timestamp) {
      this.timestamp = timestamp;
    }

    @Override
    public void rows(long table, long transaction, List<Integer> columnIds, Batch rows) {
      if (!wanted.containsKey(table)) {
        lose(table, transaction);
        return;
      }
      Change change = new Change(timestamp, transaction, columnIds, rows);
      changed.add(table);
      around.journal().add(table, change);
      byBase.get(table).forEach(auxiliary -> auxiliary.apply(change));
    }

    @Override
    public void addColumn(long table, int columnId, Value fill) {
      newColumns.put(table, columnId, fill);
    }

    @Override
    public void truncate(long table, long transaction) {
      forget(table, transaction);
      byBase.get(table).forEach(AuxiliaryView::truncate);
    }

    @Override
    public void lose(long table, long transaction) {
      forget(table, transaction);
      byBase.get(table).forEach(it -> it.lose("the table has changed without saying how"));
    }

    private void forget(long table, long transaction) {
      changed.add(table);
      around.journal().lose(table, timestamp, transaction);
    }
  }
}
