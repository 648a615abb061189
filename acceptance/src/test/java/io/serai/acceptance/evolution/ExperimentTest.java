package io.serai.acceptance.evolution;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.serai.acceptance.Scripts;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.TpchTables;
import io.serai.acceptance.evolution.SourceSchema.Table;
import io.serai.acceptance.evolution.TpchChanges.Change;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * 849 schema changes to TPC-H in PostgreSQL, with writes and kills in between and the 22 queries as
 * views. Nobody answers a question or repairs a view. It makes a quarter of them, in the same
 * proportions, unless {@code -Dserai.long=true}. {@code -Dserai.changes=100} makes that many, and
 * {@code -Dserai.seed=N} others.
 */
class ExperimentTest {
  private static final long SEED = Long.getLong("serai.seed", 1);
  private static final int CHANGES =
      Integer.getInteger(
          "serai.changes",
          Boolean.getBoolean("serai.long") ? Operation.TOTAL : Operation.TOTAL / 4);
  private static final double SCALE = 0.001;
  private static final int STEPS_BETWEEN_KILLS = 150;
  private static final int STEPS_BETWEEN_FULL_CHECKS = 50;
  private static final int STATEMENTS_SHOWN = 120;

  @AutoClose private final SeraiProcess server = SeraiProcess.start(Map.of());
  private final Rig rig = new Rig(server);
  private final Chance chance = new Chance(SEED);
  private final TpchWrites writes = new TpchWrites(chance);
  private final Multiset<String> stepsSuspended = HashMultiset.create();

  /** What the steps since the last check can have touched. */
  private final Set<String> touchedTables = new HashSet<>();

  private final Set<String> touchedViews = new HashSet<>();
  private SourceSchema schema = load();
  private final TpchChanges changes = new TpchChanges(chance, CHANGES, schema);
  private List<ModelView> views = TpchViews.over(schema);
  private int step;
  private int stepsDown;
  private int kills;
  private int comparisons;
  private int comparisonsWithRows;

  ExperimentTest() throws SQLException, IOException {}

  @Test
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void everyChangeIsFollowedWithoutAPerson() throws SQLException {
    try (rig) {
      rig.attach();
      for (ModelView view : views) {
        rig.inSerai("CREATE MATERIALIZED VIEW " + view.name() + " AS " + view.text());
      }
      checkEverything();
      assertThat(comparisonsWithRows).isEqualTo(views.size());
      run();
      checkEverything();
      checkOutcome();
    } catch (SQLException | AssertionError e) {
      throw rig.failure(SEED, STATEMENTS_SHOWN, e);
    }
  }

  private SourceSchema load() throws SQLException, IOException {
    for (TpchTable<?> table : TpchTable.getTables()) {
      rig.atSource("CREATE TABLE " + table.getTableName() + " (" + TpchTables.columns(table) + ")");
      TpchTables.load(table, SCALE, List.of(rig.source));
    }
    rig.atSource(Scripts.read(ExperimentTest.class, "small-tpch.sql"));
    for (TpchTable<?> table : TpchTable.getTables()) {
      rig.atSource("ALTER TABLE " + table.getTableName() + " ADD " + TpchTables.primaryKey(table));
    }
    rig.atSource("ANALYZE");
    return SourceSchema.read(rig.source);
  }

  private void run() throws SQLException {
    int nextKill = Math.min(STEPS_BETWEEN_KILLS, changes.total()) / 2;
    while (step < changes.total()) {
      change();
      if (step >= nextKill) {
        nextKill += STEPS_BETWEEN_KILLS;
        killAndChangeOn();
        checkEverything();
      } else if (step % STEPS_BETWEEN_FULL_CHECKS == 0) {
        checkEverything();
      } else {
        checkWhatWasTouched();
      }
    }
  }

  /** The kill finds the last change on its way, or just committed. */
  private void killAndChangeOn() throws SQLException {
    if (chance.oneIn(3)) {
      rig.sync();
    }
    rig.kill();
    kills++;
    for (int left = 3 + chance.below(12); left > 0 && step < changes.total(); left--) {
      change();
      stepsDown++;
    }
    rig.restart();
  }

  /** One transaction with one schema change, which may have rows before and after it. */
  private void change() throws SQLException {
    rig.note("step " + ++step);
    SourceSchema before = schema;
    rig.atSource("BEGIN");
    if (chance.oneIn(3)) {
      write(chance.any(schema.mirrored().filter(table -> chance.oneIn(2) || isUsed(table))));
    }
    Change change = changes.next(schema, views);
    rig.atSource(change.sql());
    touchedTables.add(change.table());
    schema = SourceSchema.read(rig.source);
    if (chance.oneIn(3)) {
      write(schema.mirrored(change.table()));
    }
    rig.atSource("COMMIT");

    List<ModelView> earlier = views;
    views = earlier.stream().map(view -> view.follow(before, schema, true)).toList();
    for (int i = 0; i < views.size(); i++) {
      ModelView view = views.get(i);
      // The columns that a view does not use should be nothing to it, so those take turns.
      if (!view.equals(earlier.get(i)) || i == step % views.size()) {
        touchedViews.add(view.name());
      }
      if (!view.missing().isEmpty()) {
        stepsSuspended.add(view.name());
      }
    }
  }

  private void write(Optional<Table> target) throws SQLException {
    if (target.isPresent()) {
      Table table = target.get();
      rig.atSource(changes.isIncomplete(table) ? writes.delete(table) : writes.any(table));
      touchedTables.add(table.name());
      views.stream().filter(view -> uses(view, table)).forEach(v -> touchedViews.add(v.name()));
    }
  }

  private void checkEverything() throws SQLException {
    schema.mirrored().forEach(table -> touchedTables.add(table.name()));
    views.forEach(view -> touchedViews.add(view.name()));
    checkWhatWasTouched();
  }

  private void checkWhatWasTouched() throws SQLException {
    rig.sync();
    rig.assertTableNames(schema);
    for (Table table : schema.mirrored().filter(t -> touchedTables.contains(t.name())).toList()) {
      rig.assertReads(Rig.nameInSerai(table.name()), Reading.expected(rig.source, table));
    }
    for (ModelView view : views) {
      if (touchedViews.contains(view.name())) {
        check(view);
      }
    }
    assertThat(rig.query("SHOW VIEWS"))
        .filteredOn(row -> row.contains("|suspended|"))
        .as("the suspended views")
        .hasSameSizeAs(views.stream().filter(view -> !view.missing().isEmpty()).toList());
    touchedTables.clear();
    touchedViews.clear();
  }

  private void check(ModelView view) throws SQLException {
    Reading expected = Reading.expected(rig.source, view);
    rig.assertReads(view.name(), expected);
    if (view.missing().isEmpty()) {
      assertThat(expected).as(view.name()).isInstanceOf(Reading.Contents.class);
      List<String> rows = ((Reading.Contents) expected).answer().rows();
      comparisons++;
      comparisonsWithRows += rows.isEmpty() || rows.contains("NULL") ? 0 : 1;
    }
  }

  private void checkOutcome() throws SQLException {
    List<String> recorded =
        rig.query("SELECT kind, count(*) FROM repository.schema_change GROUP BY kind");
    for (Operation operation : Operation.values()) {
      int count = operation.countIn(CHANGES);
      System.out.printf("%s: %d, %d aimed at a view%n", operation, count, changes.aimed(operation));
      assertThat(recorded).contains(operation + "|" + count);
      assertThat(changes.aimed(operation))
          .as("%s of what a view uses", operation)
          .isGreaterThanOrEqualTo(count * operation.aimedPercent / 200);
    }
    int longest = views.stream().mapToInt(v -> stepsSuspended.count(v.name())).max().orElseThrow();
    System.out.printf(
        "%d changes, %d of them while down after %d kills; %d views compared, %d with rows;"
            + " no view suspended for more than %d steps%n",
        step, stepsDown, kills, comparisons, comparisonsWithRows, longest);
    assertThat(views).allMatch(view -> view.missing().isEmpty(), "live at the end");
    assertThat(rig.query("SHOW CHANGES"))
        .as("what is left for a person, other than to reverse a choice")
        .allMatch(question -> question.contains("AS FOLLOW NAME"));
    assertThat(longest).as("the steps that a view was suspended").isLessThanOrEqualTo(step / 10);
    assertThat(comparisonsWithRows).isGreaterThan(comparisons * 9 / 10);
  }

  private boolean isUsed(Table table) {
    return views.stream().anyMatch(view -> uses(view, table));
  }

  private static boolean uses(ModelView view, Table table) {
    return view.uses().stream().anyMatch(use -> use.oid() == table.oid());
  }
}
