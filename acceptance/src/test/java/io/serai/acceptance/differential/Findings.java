package io.serai.acceptance.differential;

import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.differential.Subject.Check;
import io.serai.acceptance.differential.Twins.Answers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts what random runs have compared, and writes each difference to a file at once. */
final class Findings {
  private static final Path FOLDER = Path.of("target", "differences");
  private static final Duration TO_SHRINK = Duration.ofSeconds(Long.getLong("serai.shrink", 10));

  private final SeraiProcess server;
  private final List<Path> files = new ArrayList<>();
  private final Map<String, Integer> unanswered = new TreeMap<>();
  private long views;
  private long commits;
  private long queries;
  private long comparisons;
  private long withRows;

  /** Differences are shrunk on the given server. */
  Findings(SeraiProcess server) {
    this.server = server;
  }

  void countView() {
    views++;
  }

  void countCommit() {
    commits++;
  }

  /** Takes a comparison, which is a difference only if its answers are. */
  void add(long seed, Twins.Tables tables, Difference comparison) {
    Answers answers = comparison.answers();
    if (!answers.isKnown()) {
      unanswered.merge(answers.expected().get(0), 1, Integer::sum);
      return;
    }
    if (comparison.check() != Check.VERIFY) {
      comparisons++;
      queries += comparison.check() == Check.QUERY ? 1 : 0;
      withRows += answers.expected().isEmpty() ? 0 : 1;
    }
    if (answers.differ()) {
      String name = tables + "-" + comparison.subject().name();
      files.add(write(seed, name, comparison.script()));
      try {
        // A feature that is missing is named by its error.
        if (!answers.failure().equals("0A000")) {
          write(seed, name, Shrinker.shrink(server, tables, comparison, TO_SHRINK).script());
        }
      } catch (SQLException e) {
        addFailure(seed, e);
      }
    }
  }

  /** Takes an error that ended a seed's run. */
  void addFailure(long seed, SQLException failure) {
    files.add(write(seed, "run", "/* " + failure.getMessage() + " */\n"));
  }

  List<Path> files() {
    return files;
  }

  double shareWithRows() {
    return (double) withRows / (double) comparisons;
  }

  /** How many queries PostgreSQL refused or took too long for, for each that was made. */
  double shareUnanswered() {
    double count = unanswered.values().stream().mapToInt(Integer::intValue).sum();
    return count / (count + (double) (views + queries));
  }

  @Override
  public String toString() {
    return "%d views, %d queries, %d commits, %d comparisons (%.0f%% with rows), %d differences; PostgreSQL gave no answer: %s"
        .formatted(
            views, queries, commits, comparisons, 100 * shareWithRows(), files.size(), unanswered);
  }

  private static Path write(long seed, String name, String script) {
    try {
      Path file = Files.createDirectories(FOLDER).resolve(seed + "-" + name + ".sql");
      return Files.writeString(file, "-- Seed " + seed + "\n" + script).toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
