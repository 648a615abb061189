package io.serai.cluster.exchange;

import io.serai.cluster.plan.Channel;
import io.serai.maintenance.dataflow.FellBehind;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.view.StepBudget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One member's part of one stage of a lane. It gives rows to its fragments as they come. Once every
 * sender's barrier is in, it ends their step and sends barriers of its own.
 */
final class Stage {
  private static final Logger LOG = LoggerFactory.getLogger(Stage.class);
  private static final Duration PATIENCE = Duration.ofMillis(200);

  private final Post post;
  private final Pipe pipe;
  private final Host host;
  private final Fragments fragments;
  private boolean isBudgeted;
  private boolean isInStep;
  private int barriers;

  Stage(Post post, Pipe pipe, Host host) {
    this.post = post;
    this.pipe = pipe;
    this.host = host;
    this.fragments = new Fragments(post.member(), post.members(), host.state(), this::send);
  }

  void run() {
    try {
      while (true) {
        Parcel parcel = pipe.receive(PATIENCE);
        if (parcel != null) {
          take(parcel);
        }
      }
    } catch (FellBehind ended) {
      LOG.debug("A stage ends, because {}", ended.getMessage());
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      LOG.warn("A stage has failed", failure);
    } finally {
      pipe.end(Pipe.JOB_ENDED);
      synchronized (this) {
        fragments.close();
      }
    }
  }

  private synchronized void take(Parcel parcel) {
    switch (parcel.kind()) {
      case ROWS -> {
        startStep();
        fragments.push(parcel);
        // Without a budget, only the leader can stop the stages that feed a failed fragment.
        List<Status> failures = isBudgeted ? List.of() : fragments.newFailures();
        if (!failures.isEmpty()) {
          report(failures);
        }
      }
      case BARRIER -> {
        if (++barriers == post.senders()) {
          finishStep();
        }
      }
      case ORDER -> {
        report(carryOut(Json.read(parcel.bytes(), Order.class)));
        send(
            post.isLast()
                ? Parcel.barrier(Channel.LEADER, Channel.END)
                : Parcel.of(Parcel.Kind.ORDER, post.member(), post.stage() + 1, parcel.bytes()));
      }
      default -> throw new IllegalArgumentException(parcel.kind() + " is for the leader");
    }
  }

  private void startStep() {
    if (!isInStep) {
      isInStep = true;
      Limit budget = isBudgeted ? StepBudget.DEFAULT.limit() : Limit.NONE;
      fragments.startStep(
          (nanos, inputRows) -> {
            pipe.requireOpen();
            budget.check(nanos, inputRows);
          });
    }
  }

  private void finishStep() {
    startStep();
    report(fragments.finishStep());
    isInStep = false;
    barriers = 0;
    if (post.isLast()) {
      send(Parcel.barrier(Channel.LEADER, Channel.END));
      return;
    }
    for (int member = 0; member < post.members(); member++) {
      send(Parcel.barrier(member, post.stage() + 1));
    }
  }

  /** Returns the statuses of the fragments that could not be added. */
  private List<Status> carryOut(Order order) {
    isBudgeted = order.terms().isBudgeted();
    host.limitScratchTo(order.terms().scratchLimit());
    fragments.drop(order.dropped());
    UUID adopted = order.adopted();
    if (adopted != null && post.stage() <= order.adoptedStages()) {
      host.stage(adopted, post.stage()).handOverTo(fragments);
    }
    try {
      for (Channel channel : order.addedChannels()) {
        if (channel.runsAt(post.stage(), post.member())) {
          fragments.add(channel);
        }
      }
      return List.of();
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      Fragments.logIfUnexpected(failure);
      List<Status> failed = new ArrayList<>();
      order.added().forEach(channel -> failed.add(Status.failed(channel.id(), failure)));
      return failed;
    }
  }

  private synchronized void handOverTo(Fragments heir) {
    pipe.requireOpen();
    heir.adopt(fragments);
  }

  private void report(List<Status> statuses) {
    if (!statuses.isEmpty() || post.isLast()) {
      Report report = new Report(post.member(), host.stateBytes(), statuses);
      send(Parcel.of(Parcel.Kind.REPORT, Channel.LEADER, Channel.END, Json.write(report)));
    }
  }

  private void send(Parcel parcel) {
    boolean isSent = false;
    while (!isSent) {
      isSent = pipe.send(parcel, PATIENCE);
    }
  }
}
