package io.serai.maintenance.view;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.Outcomes;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.timeline.Timeline;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Work for a view on a thread of its own, which writes through the commit thread. */
abstract class Task {
  private static final Logger LOG = LoggerFactory.getLogger(Task.class);

  final MaintainedView view;
  final Views views;
  final Timeline timeline;
  private final CountDownLatch cancelled = new CountDownLatch(1);

  Task(MaintainedView view, Views views, Timeline timeline) {
    this.view = view;
    this.views = views;
    this.timeline = timeline;
  }

  /** Called on the commit thread, so nothing of this task is written afterwards. */
  final void cancel() {
    cancelled.countDown();
  }

  final boolean isCancelled() {
    return cancelled.getCount() == 0;
  }

  final void throwIfCancelled() {
    if (isCancelled()) {
      throw new CancellationException();
    }
  }

  /** Waits, and tells whether a cancellation has ended the wait. */
  final boolean isCancelledWithin(Duration time) {
    return Uninterruptibles.awaitUninterruptibly(cancelled, time);
  }

  final void onCommitThread(Runnable work) {
    Outcomes.await(queue(work));
  }

  final CompletableFuture<Long> queue(Runnable work) {
    return timeline.queueChore(
        () -> {
          if (!isCancelled()) {
            work.run();
          }
        });
  }

  /** Stops the view. */
  final void report(Throwable failure) {
    try {
      onCommitThread(() -> views.stopped(view, failure));
    } catch (SeraiException closed) {
      LOG.debug("The warehouse closed before view {} was filled", view.id, closed);
    }
  }
}
