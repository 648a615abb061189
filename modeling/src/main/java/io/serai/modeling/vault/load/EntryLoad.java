package io.serai.modeling.vault.load;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Vault;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Historian;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads the vaults for one entry of the timeline, which is nearly always one transaction.
 *
 * <p>The catalog follows an entry's schema changes only at its end. So once a table has another
 * layout, its later transactions wait until the new model is known.
 */
final class EntryLoad implements Historian.Watch {
  private final Plan plan;
  private final Function<Contents, Plan> planner;
  private final Changeset changes;
  private final Failures failures;

  /** For each feed, the version that its vault holds. */
  private final TableVersion[] loaded;

  private final Map<Feed, List<Step>> waiting = new HashMap<>();

  /** A table as a transaction has left it. */
  private record Step(TableVersion table, long timestamp) {}

  EntryLoad(Plan plan, Function<Contents, Plan> planner, Changeset changes, Failures failures) {
    this.plan = plan;
    this.planner = planner;
    this.changes = changes;
    this.failures = failures;
    this.loaded = new TableVersion[plan.feeds().size()];
    Arrays.setAll(loaded, i -> requireNonNull(tableOf(plan.feeds().get(i))));
  }

  @Override
  public void transactionEnded() {
    for (int i = 0; i < loaded.length; i++) {
      Feed feed = plan.feeds().get(i);
      TableVersion before = loaded[i];
      TableVersion after = tableOf(feed);
      if (after == null || after.equals(before)) {
        continue;
      }
      if (waiting.containsKey(feed) || !after.layout().equals(before.layout())) {
        List<Step> steps = waiting.computeIfAbsent(feed, unused -> new ArrayList<>());
        if (steps.isEmpty() || !steps.get(steps.size() - 1).table().equals(after)) {
          steps.add(new Step(after, changes.timestamp()));
        }
      } else {
        failures.guard(feed.vault, () -> load(feed, changes.timestamp()).change(before, after));
        loaded[i] = after;
      }
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void entryEnded() {
    Plan next = planner.apply(changes);
    if (next == plan && waiting.isEmpty()) {
      transactionEnded();
    } else {
      for (Feed feed : next.feeds()) {
        if (plan.catalog().vaults().withId(feed.vault.id()) != null) {
          failures.guard(feed.vault, () -> follow(feed));
        }
      }
      for (Vault vault : next.catalog().vaults().all()) {
        failures.guard(vault, () -> close(vault, next));
        failures.guard(vault, () -> noteResumption(vault));
      }
    }
    failures.addAll(next.faults());
    failures.record();
  }

  /** Takes a feed of the new catalog through the transactions that have its table's last layout. */
  private void follow(Feed feed) {
    TableVersion last = requireNonNull(tableOf(feed));
    int place = plan.placeOf(feed);
    if (place < 0) {
      load(feed, changes.timestamp()).review(last);
      return;
    }
    Feed was = plan.feeds().get(place);
    TableVersion before = loaded[place];
    List<Step> steps = new ArrayList<>(waiting.getOrDefault(was, List.of()));
    // A retyped column has its values only once the last transaction has read the table again.
    boolean isRetyped = Continuity.isRetyped(was.source, feed.source);
    steps.removeIf(step -> isRetyped || !step.table().layout().equals(last.layout()));
    steps.add(new Step(last, changes.timestamp()));
    for (Step step : steps) {
      TableLoad load = load(feed, step.timestamp());
      if (Continuity.holds(was, before, feed, step.table())) {
        load.change(before, step.table());
      } else {
        load.review(step.table());
      }
      was = feed;
      before = step.table();
    }
  }

  /**
   * Ends the keys of the tracking satellites that nothing feeds any more. A source that is only
   * detached still has its rows.
   */
  private void close(Vault vault, Plan next) {
    Set<Long> fed = new HashSet<>();
    for (Mapping mapping : vault.mappings()) {
      if (mapping.state() != Mapping.State.RETIRED) {
        fed.add(mapping.tracking());
        mapping.references().forEach(reference -> fed.add(reference.tracking()));
      }
    }
    for (Feed feed : plan.feeds()) {
      for (VaultTable old : feed.trackingTables()) {
        if (feed.vault.id() == vault.id()
            && vault.from().contains(feed.source.schema())
            && !fed.contains(old.id())
            && next.catalog().relation(old.id()) instanceof VaultTable table) {
          Writer writer = feed.writer(new Destination.Committing(changes, changes.timestamp()));
          try (RollCall nobody = new RollCall(writer, List.of(table))) {
            nobody.finish();
          }
        }
      }
    }
  }

  private void noteResumption(Vault vault) {
    Vault before = plan.catalog().vaults().withId(vault.id());
    if (before != null && before.failure() != null && vault.failure() == null) {
      String detail = "the transactions since it stopped are recorded as one";
      changes.apply(
          new Incident(vault.name(), vault.name(), "RESUMED", changes.timestamp(), detail)
              .toEdit());
    }
  }

  private TableLoad load(Feed feed, long timestamp) {
    return new TableLoad(feed, new Destination.Committing(changes, timestamp));
  }

  private @Nullable TableVersion tableOf(Feed feed) {
    return changes.table(feed.source.id());
  }
}
