package io.serai.cluster.member;

import io.serai.catalog.Catalog;
import io.serai.core.table.Statistics;
import io.serai.core.thread.Threads;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.planner.Planner;
import io.serai.sql.syntax.Parser;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Loads the planner on a follower, which would otherwise do so while clients wait for a leader. */
final class Rehearsal {
  private static final String VIEW =
      """
      SELECT a.n, count(*), sum(b.n + 1), max(b.n)
      FROM (VALUES (1), (2)) a (n) JOIN (VALUES (1), (3)) b (n) USING (n)
      WHERE EXISTS (SELECT FROM (VALUES (1), (4)) c (n) WHERE c.n = a.n) GROUP BY a.n
      """;

  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private Rehearsal() {}

  static void startOnce() {
    if (!STARTED.getAndSet(true)) {
      Threads.named("rehearsal").newThread(Rehearsal::plan).start();
    }
  }

  private static void plan() {
    BindSettings settings =
        new BindSettings(
            List.of(),
            ZoneOffset.UTC,
            Instant.EPOCH,
            "",
            name -> null,
            List.of(),
            List.of(),
            false);
    new Planner(table -> Statistics.EMPTY)
        .planView(new Binder(Catalog.empty("rehearsal"), settings).query(Parser.query(VIEW)));
  }
}
