package io.serai.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;

/**
 * A client on each member, which writes a row and reads the bank's totals in turn. It connects
 * again when it has lost its connection. Any other error, or totals that differ, fail the test.
 */
final class Load implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final Pattern DISCONNECTED = Pattern.compile("08...|57P0[13]");

  private final Bank bank;
  private final List<Thread> clients = new ArrayList<>();
  private final Queue<Throwable> faults = new ConcurrentLinkedQueue<>();

  /** When the last round began that each member has served to its end. */
  private final Map<SeraiProcess, Long> served = new ConcurrentHashMap<>();

  private volatile boolean isStopped;

  Load(Bank bank, List<SeraiProcess> members) {
    this.bank = bank;
    members.forEach(member -> clients.add(new Thread(() -> keepConnecting(member), "client")));
    clients.forEach(Thread::start);
  }

  /** Waits until each of some members has served a write and a read that began after this call. */
  void awaitServed(List<SeraiProcess> members) {
    long since = System.nanoTime();
    await()
        .atMost(PATIENCE)
        .pollInterval(PAUSE)
        .failFast(() -> assertThat(faults).isEmpty())
        .until(() -> members.stream().allMatch(it -> served.getOrDefault(it, since) - since > 0));
  }

  @Override
  public void close() {
    isStopped = true;
    clients.forEach(client -> Uninterruptibles.joinUninterruptibly(client, PATIENCE));
    assertThat(faults).isEmpty();
    assertThat(clients).as("clients that hang").noneMatch(Thread::isAlive);
  }

  private void keepConnecting(SeraiProcess member) {
    while (!isStopped) {
      try (Connection connection =
          DriverManager.getConnection(member.url(), SeraiProcess.USER, SeraiProcess.PASSWORD)) {
        while (!isStopped) {
          long began = System.nanoTime();
          bank.writeEntry(connection);
          bank.assertOneSnapshot(connection);
          served.put(member, began);
          Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
      } catch (SQLException failure) {
        if (!DISCONNECTED.matcher(String.valueOf(failure.getSQLState())).matches()) {
          faults.add(failure);
        }
        Uninterruptibles.sleepUninterruptibly(PAUSE);
      } catch (AssertionError wrong) {
        faults.add(wrong);
      }
    }
  }
}
