package io.serai.acceptance.differential;

import com.google.common.collect.Lists;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.differential.Twins.Answers;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Makes a difference small, by trying simpler queries and fewer steps on twins of its own. */
final class Shrinker {
  private final Twins twins;
  private final Instant deadline;
  private final Set<String> tried = new HashSet<>();
  private Difference best;

  private Shrinker(Twins twins, Difference found, Duration time) {
    this.twins = twins;
    this.best = found;
    this.deadline = Instant.now().plus(time);
  }

  /** The difference as it is, if it does not show again with only the views that it reads. */
  static Difference shrink(
      SeraiProcess server, Twins.Tables tables, Difference found, Duration time)
      throws SQLException {
    try (Twins twins = new Twins(server, tables, Table.createWider())) {
      Shrinker shrinker = new Shrinker(twins, found, time);
      if (shrinker.attempt(found.steps(), found.subject())) {
        shrinker.mergeCommits();
        for (int round = 0; round < 2; round++) {
          shrinker.simplifyQuery();
          shrinker.dropSteps();
          shrinker.dropStatements();
        }
      }
      return shrinker.best;
    }
  }

  /** Most differences need no history: the rows, then the views, and perhaps the last commit. */
  private void mergeCommits() {
    List<Step> steps = best.steps();
    for (int kept = 0; kept < 2; kept++) {
      List<String> statements = new ArrayList<>();
      List<Step> merged = new ArrayList<>();
      for (Step step : steps.subList(0, Math.max(0, steps.size() - kept))) {
        if (step instanceof Step.Commit commit) {
          statements.addAll(commit.statements());
        } else {
          merged.add(step);
        }
      }
      merged.addAll(steps.subList(Math.max(0, steps.size() - kept), steps.size()));
      if (attempt(
          merged.stream().filter(step -> !(step instanceof Step.Commit)).toList(),
          best.subject())) {
        return;
      }
      merged.add(0, new Step.Commit(statements));
      if (!statements.isEmpty() && attempt(merged, best.subject())) {
        return;
      }
    }
  }

  private void simplifyQuery() {
    List<Throws> candidates = best.subject().dice().simpler();
    for (int i = 0; i < candidates.size() && hasTime(); i++) {
      Subject subject = best.subject();
      Subject simpler = Subject.make(subject.name(), new Dice(candidates.get(i)), subject.views());
      List<Step> steps = new ArrayList<>(best.steps());
      steps.replaceAll(step -> step.equals(subject.definition()) ? simpler.definition() : step);
      if (simpler.sql().length() < subject.sql().length() && attempt(steps, simpler)) {
        candidates = simpler.dice().simpler();
        i = -1;
      }
    }
  }

  private void dropSteps() {
    dropSome(best.steps(), fewer -> attempt(fewer, best.subject()));
  }

  private void dropStatements() {
    for (int i = best.steps().size() - 1; i >= 0; i--) {
      int at = i;
      if (at < best.steps().size() && best.steps().get(at) instanceof Step.Commit commit) {
        dropSome(
            commit.statements(),
            fewer -> {
              List<Step> steps = new ArrayList<>(best.steps());
              steps.set(at, new Step.Commit(fewer));
              return !fewer.isEmpty() && attempt(steps, best.subject());
            });
      }
    }
  }

  /** Leaves out halves, then quarters and so on, for as long as the test accepts what is left. */
  private <T> void dropSome(List<T> items, Predicate<List<T>> accepts) {
    List<T> kept = items;
    for (int length = Integer.highestOneBit(items.size()); length > 0; length /= 2) {
      for (int end = kept.size(); end > 0 && hasTime(); end -= length) {
        List<T> fewer = new ArrayList<>(kept);
        fewer.subList(Math.max(0, end - length), end).clear();
        kept = accepts.test(fewer) ? fewer : kept;
      }
    }
  }

  /** Keeps a case if Serai goes wrong on it in the same way: with rows, or with the same error. */
  private boolean attempt(List<Step> given, Subject subject) {
    List<Step> steps = withoutUnreadViews(given, subject);
    if (!tried.add(steps + subject.sql())) {
      return false;
    }
    Answers answers = replay(steps, subject);
    boolean isAlike = answers.differ() && answers.failure().equals(best.answers().failure());
    if (isAlike) {
      best = new Difference(steps, subject, best.check(), answers);
    }
    return isAlike;
  }

  private Answers replay(List<Step> steps, Subject subject) {
    try {
      twins.reset();
      for (Step step : steps) {
        step.run(twins);
      }
      return subject.ask(twins, best.check());
    } catch (SQLException e) {
      return Answers.of(e);
    }
  }

  private static List<Step> withoutUnreadViews(List<Step> steps, Subject subject) {
    Set<String> read = new HashSet<>(Subject.viewsIn(subject.name() + " " + subject.sql()));
    for (Step step : Lists.reverse(steps)) {
      if (step instanceof Step.View view && read.contains(view.name())) {
        read.addAll(Subject.viewsIn(view.sql()));
      }
    }
    return steps.stream().filter(step -> read.containsAll(Subject.viewsIn(step.script()))).toList();
  }

  private boolean hasTime() {
    return Instant.now().isBefore(deadline);
  }
}
