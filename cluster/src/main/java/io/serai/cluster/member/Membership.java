package io.serai.cluster.member;

import com.google.common.base.Joiner;
import com.google.common.util.concurrent.Uninterruptibles;
import com.hazelcast.core.HazelcastInstanceNotActiveException;
import io.serai.cluster.Roles;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.storage.SharedFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A member from its start to its stop: it leads, follows or waits, as its cluster changes. */
public final class Membership implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
  private static final Duration TICK = Duration.ofMillis(100);

  private final SharedFolder folder;
  private final Supplier<Node> nodes;
  private final Voters voters;
  private final BooleanSupplier isStopped;
  private final Retries retries = new Retries();
  private Node node;
  private String lastNews = "";

  /** Starts Hazelcast. The ports are those at which this process takes clients. */
  public Membership(
      SharedFolder folder, Seat seat, int sqlPort, int httpPort, BooleanSupplier isStopped) {
    Path directory = folder.path().resolve("cluster");
    Secret secret = Secret.in(directory);
    this.folder = folder;
    this.isStopped = isStopped;
    this.nodes = () -> Node.start(seat, secret, sqlPort, httpPort);
    this.node = nodes.get();
    this.voters = new Voters(directory.resolve("voters"), seat);
  }

  /** Plays one role after another, until the member is stopped. */
  public void run(Roles roles) {
    do {
      try {
        playNext(roles);
      } catch (HazelcastInstanceNotActiveException | RejectedExecutionException ended) {
        LOG.debug("Hazelcast is merging or has ended", ended);
      }
      // It ends by itself if a merge fails or memory runs out.
      if (!node.isRunning() && !isStopped.getAsBoolean()) {
        tell("This member joins the cluster anew");
        node.close();
        node = nodes.get();
      }
    } while (tick());
  }

  /** Withdraws first, so that those who stay are still a majority when it leaves. */
  @Override
  public void close() {
    voters.close();
    node.close();
  }

  private void playNext(Roles roles) {
    List<Peer> present = node.present();
    if (present.isEmpty()) {
      return;
    }
    if (!voters.haveMajority(present)) {
      tell(
          "No leader: waiting for %d of %s. The voters are in --members and in %s"
              .formatted(
                  voters.majority(present) - present.size(),
                  voters.absentFrom(present),
                  voters.directory()));
      return;
    }
    voters.enrol();
    Peer oldest = present.get(0);
    if (!oldest.member().localMember()) {
      follow(oldest, roles);
    } else if (retries.isDue()) {
      voters.refresh();
      lead(new Mandate(node, voters, oldest), roles);
    }
  }

  private void follow(Peer leader, Roles roles) {
    if (node.agree(List.of(leader), Question.serves(leader), 1)) {
      try (Roles.Role role = roles.follow(leader.sql(), leader.http())) {
        tell("This member follows " + leader.name());
        Rehearsal.startOnce();
        while (node.present().indexOf(leader) == 0 && tick()) {
          voters.enrol();
        }
      }
    }
  }

  private void lead(Mandate mandate, Roles roles) {
    try (Term term = new Term(folder, node, mandate)) {
      showMembers(term);
      try (Roles.Role role = roles.lead(term.warehouse())) {
        node.setServing(true);
        tell("This member leads, in epoch " + term.epoch());
        while (tick()) {
          term.requireRunning();
          showMembers(term);
        }
      } finally {
        node.setServing(false);
      }
    } catch (RuntimeException failure) {
      if (mandate.holds()) {
        giveUp(SeraiException.from(failure));
      } else {
        tell("This member does not lead: no majority takes it for the oldest");
      }
    }
  }

  private void showMembers(Term term) {
    voters.refresh();
    List<Peer> present = node.present();
    term.show(present, voters.absentFrom(present));
  }

  private void giveUp(SeraiException failure) {
    Problem problem = failure.problem();
    LOG.error(
        "This member cannot lead, and will not try for {} s: {}",
        retries.fail().toSeconds(),
        Joiner.on(". ").skipNulls().join(problem.message(), problem.detail(), problem.hint()),
        failure.state() == SqlState.INTERNAL_ERROR ? failure : null);
    // The fault may be this machine's. It comes back as the youngest, and another gets its turn.
    if (retries.isRepeated() && node.present().size() > 1) {
      node.close();
    }
  }

  private void tell(String news) {
    if (!news.equals(lastNews)) {
      lastNews = news;
      LOG.info(news);
    }
  }

  /** Waits a moment, and says whether to go on. */
  private boolean tick() {
    Uninterruptibles.sleepUninterruptibly(TICK);
    return !isStopped.getAsBoolean();
  }
}
