package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConcurrencyTest extends WarehouseFixture {
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
  }

  @Test
  void transfersKeepTheSumInEveryTableAndView() throws Exception {
    run(
        "CREATE TABLE account (id int PRIMARY KEY, branch int, balance bigint)",
        "CREATE TABLE branch (id int PRIMARY KEY, city text)",
        "INSERT INTO branch VALUES (0, 'Oslo'), (1, 'Lima'), (2, 'Lima')",
        "CREATE MATERIALIZED VIEW by_branch AS SELECT branch, sum(balance) s FROM account GROUP BY 1",
        "CREATE MATERIALIZED VIEW by_city AS"
            + " SELECT city, sum(s) s FROM by_branch JOIN branch b ON b.id = branch GROUP BY 1");
    for (int id = 0; id < 10; id++) {
      session.execute("INSERT INTO account VALUES ($1, $1 % 3, 100)", id);
    }
    List<Future<?>> writers = start(4, seed -> transfer(new Random(seed), 100));
    run("CREATE MATERIALIZED VIEW late AS SELECT balance s FROM account WHERE balance <> 0");
    do {
      run("BEGIN");
      List<String> branches =
          rows("SELECT branch, sum(balance) FROM account GROUP BY 1 ORDER BY 1");
      for (String view : List.of("late", "by_city", "by_branch")) {
        assertThat(rows("SELECT sum(s) FROM " + view)).containsExactly("1000");
      }
      assertThat(rows("SELECT * FROM by_branch ORDER BY 1")).isEqualTo(branches);
      run("COMMIT");
    } while (!writers.stream().allMatch(Future::isDone));
    finish(writers);
    assertThat(rows("VERIFY by_city")).isEmpty();
  }

  private void transfer(Random random, int times) {
    String change = "UPDATE account SET balance = balance + $1 WHERE id = $2";
    try (Session teller = warehouse.session()) {
      for (int done = 0; done < times; ) {
        int amount = random.nextInt(50);
        try {
          teller.execute("BEGIN");
          teller.execute(change, -amount, random.nextInt(10));
          teller.execute(change, amount, random.nextInt(10));
          teller.execute("COMMIT");
          done++;
        } catch (SeraiException conflict) {
          assertThat(conflict.state()).isEqualTo(SqlState.SERIALIZATION_FAILURE);
          teller.execute("ROLLBACK");
        }
      }
    }
  }

  @Test
  void statementsThatCommitByThemselvesLoseNoUpdateAndNeverConflict() throws Exception {
    run("CREATE TABLE counter (id int PRIMARY KEY, n int)", "INSERT INTO counter VALUES (1, 0)");
    finish(
        start(
            6,
            thread -> {
              warehouse.execute("CREATE TABLE IF NOT EXISTS latest (id int PRIMARY KEY, n int)");
              for (int i = 0; i < 50; i++) {
                warehouse.execute("UPDATE counter SET n = n + 1");
                warehouse.write("latest", new TableChanges().upsert(Map.of("id", i, "n", thread)));
              }
            }));
    assertThat(rows("SELECT n FROM counter")).containsExactly("300");
    assertThat(rows("SELECT count(*) FROM latest")).containsExactly("50");
  }

  @Test
  void returningShowsNothingOfAnAttemptThatLost() throws Exception {
    run("CREATE TABLE counter (id int PRIMARY KEY, n int)");
    String next =
        "INSERT INTO counter VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = counter.n + 1 RETURNING n";
    Queue<String> seen = new ConcurrentLinkedQueue<>();
    finish(
        start(
            4,
            thread ->
                IntStream.range(0, 25)
                    .forEach(
                        i ->
                            warehouse
                                .execute(next)
                                .rows()
                                .forEach(row -> seen.add(row.toString())))));
    assertThat(seen).hasSize(100).doesNotHaveDuplicates();
  }

  @Test
  void aLongQueryStopsWhenCancelledTimedOutOrClosed() throws Exception {
    run("CREATE TABLE n (i int)", "INSERT INTO n VALUES (1)");
    for (int size = 1; size < 4096; size *= 2) {
      session.execute("INSERT INTO n SELECT i + $1 FROM n", size);
    }
    String endless = "SELECT count(*) FROM n a, n b, n c WHERE a.i + b.i + c.i < 0";
    Future<Problem> cancelled = threads.submit(() -> fails("57014", endless));
    Awaitility.await()
        .until(
            () -> {
              session.cancel();
              return cancelled.isDone();
            });
    assertThat(cancelled.get().message()).endsWith("user request");
    run("SET statement_timeout = 50");
    assertThat(fails("57014", endless).message()).endsWith("statement timeout");
    run("RESET statement_timeout");
    Future<Problem> closed = threads.submit(() -> fails("57P01", endless));
    warehouse.close();
    assertThat(closed.get().message()).contains("administrator command");
  }

  @Test
  void aCommitThatTimesOutInTheQueueIsNeverApplied() {
    run(
        "CREATE TABLE t (a int)",
        "BEGIN",
        "INSERT INTO t VALUES (1)",
        "SET statement_timeout = 50");
    engine().maintainer().pause();
    fails("57014", "COMMIT");
    engine().maintainer().resume();
    run("INSERT INTO t VALUES (2)");
    assertThat(rows("SELECT a FROM t")).containsExactly("2");
  }

  private List<Future<?>> start(int count, Consumer<Integer> work) {
    return IntStream.range(0, count)
        .<Future<?>>mapToObj(i -> threads.submit(() -> work.accept(i)))
        .toList();
  }

  private static void finish(List<Future<?>> work) throws Exception {
    for (Future<?> future : work) {
      future.get();
    }
  }
}
