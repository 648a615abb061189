package io.serai.routes.postgres;

import io.serai.core.thread.Threads;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads for work that is due later. */
final class Timers {
  private Timers() {}

  /** One that has a thread only while there is such work. */
  static ScheduledExecutorService idle(String name) {
    ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, Threads.named(name));
    timer.setKeepAliveTime(10, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }
}
