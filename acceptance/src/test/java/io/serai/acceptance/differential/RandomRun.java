package io.serai.acceptance.differential;

import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.differential.Subject.Check;
import io.serai.acceptance.differential.Twins.Answers;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * One seed: random views, indexes, transactions and queries, with every view compared after every
 * commit. A view that differs is reported and left alone, and the run goes on.
 */
final class RandomRun {
  static final int COMMITS = 40;

  /** Both servers keep their plans for reading the views for as long as the catalog stays. */
  private static final int COMMITS_PER_ROUND = 10;

  private static final int VIEWS_PER_ROUND = 14;

  private final Twins twins;
  private final Findings findings;
  private final long seed;
  private final Twins.Tables tables;
  private final Dice dice;
  private final RandomChanges changes;
  private final List<Step> steps = new ArrayList<>();
  private final List<Subject> views = new ArrayList<>();
  private int subjects;

  private RandomRun(Twins twins, long seed, Twins.Tables tables, Findings findings) {
    this.twins = twins;
    this.findings = findings;
    this.seed = seed;
    this.tables = tables;
    this.dice = new Dice(seed);
    this.changes = new RandomChanges(dice, Table.WIDER);
  }

  static void run(
      SeraiProcess server,
      long seed,
      Twins.Tables tables,
      int commits,
      Instant end,
      Findings findings)
      throws SQLException {
    try (Twins twins = new Twins(server, tables, Table.createWider())) {
      new RandomRun(twins, seed, tables, findings).run(commits, end);
    }
  }

  /** The first views are planned over empty tables, and the others with statistics and a fill. */
  private void run(int commits, Instant end) throws SQLException {
    for (int commit = 0; commit < commits && Instant.now().isBefore(end); commit++) {
      if (commit % COMMITS_PER_ROUND == 0) {
        changeCatalog();
      }
      take(new Step.Commit(commit == 0 ? changes.firstRows() : changes.transaction()));
      findings.countCommit();
      for (Subject view : List.copyOf(views)) {
        boolean isRight = views.contains(view) && check(view, Check.VIEW);
        if (isRight && dice.oneIn(COMMITS)) {
          check(view, dice.oneIn(2) ? Check.QUERY : Check.VERIFY);
        }
      }
      check(subject(), Check.QUERY);
    }
  }

  /** A view that goes or is planned again must leave alone the state that it shares with others. */
  private void changeCatalog() throws SQLException {
    for (int i = 0; i < 2 && !views.isEmpty(); i++) {
      Subject dropped = dice.pick(views);
      take(new Step.OnSerai("DROP MATERIALIZED VIEW " + dropped.name() + " CASCADE"));
      abandon(dropped.name());
    }
    for (int i = 0; i < 2 && !views.isEmpty(); i++) {
      take(
          new Step.OnSerai(
              dice.pick(views).definition().script().replaceFirst(" ", " OR REPLACE ")));
    }
    for (String index : dice.several(0, 4, changes::index)) {
      if (twins.stores(index)) {
        take(new Step.OnSerai(index));
      }
    }
    for (int i = 0; i < VIEWS_PER_ROUND; i++) {
      addView();
    }
  }

  private void take(Step step) throws SQLException {
    steps.add(step);
    step.run(twins);
  }

  private Subject subject() {
    List<Relation> readable = views.stream().map(it -> it.query().withSql(it.name())).toList();
    return Subject.make("v" + subjects++, new Dice(dice.below(Integer.MAX_VALUE)), readable);
  }

  private void addView() {
    Subject view = subject();
    try {
      take(view.definition());
      findings.countView();
      views.add(view);
    } catch (SQLException e) {
      findings.add(
          seed, tables, new Difference(List.copyOf(steps), view, Check.VIEW, Answers.of(e)));
      steps.remove(view.definition());
    }
  }

  private boolean check(Subject subject, Check check) {
    Answers answers = subject.ask(twins, check);
    findings.add(seed, tables, new Difference(steps, subject, check, answers));
    if (answers.differ() || !answers.isKnown()) {
      abandon(subject.name());
    }
    return !answers.differ();
  }

  private void abandon(String name) {
    views.removeIf(view -> view.name().equals(name));
    for (Subject view : List.copyOf(views)) {
      if (Subject.viewsIn(view.sql()).contains(name)) {
        abandon(view.name());
      }
    }
  }
}
