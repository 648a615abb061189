package io.serai.routes.postgres;

import io.serai.core.value.Dates;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Carries the stream into the warehouse, one commit for each of the source's. */
final class Follower {
  /** How often a position is recorded for its own sake, so that an idle slot can move. */
  private static final Duration IDLE = Duration.ofSeconds(1);

  private final ChangeStream stream;
  private final Mirrors mirrors;
  private final Intake intake;
  private final Requests requests;
  private final Progress progress;
  private final Decoder decoder;
  private Position position;
  private long recordedAt = System.nanoTime();
  private Signal.@Nullable Marker marker;

  Follower(Attempt attempt, ChangeStream stream, Position from) {
    this.stream = stream;
    this.mirrors = attempt.mirrors();
    this.intake = attempt.intake();
    this.requests = attempt.requests();
    this.progress = attempt.progress();
    this.decoder = new Decoder(attempt, seen -> marker = seen);
    this.position = from.advancedTo(stream.received());
  }

  /** Returns when a table has to be read. The transaction that says so is left uncommitted. */
  void follow() throws SQLException, InterruptedException {
    while (!mirrors.anyUnread()) {
      switch (stream.next()) {
        case BEGIN -> {
          marker = null;
          decoder.begin(stream.xid());
        }
        case CHANGE -> decoder.decode(stream.message(), ChangeStream.PAYLOAD);
        case COMMIT -> commit();
        case PROGRESS -> keepMoving();
      }
    }
  }

  private void commit() throws SQLException, InterruptedException {
    if (!decoder.finish()) {
      keepMoving();
      return;
    }
    if (mirrors.anyUnread()) {
      return;
    }
    position =
        new Position(
            position.origin(), stream.received(), stream.commitLsn(), stream.commitTime(), mirrors);
    record(Dates.toInstant(stream.commitTime()));
    progress.reach(stream.received(), intake.lastCommit());
    if (marker != null) {
      requests.completeAfter(marker, intake.lastCommit());
      requests.markReloads(mirrors);
      if (marker.confirm()) {
        confirm();
      }
    }
  }

  /** The slot may only be confirmed up to a recorded position, or a gap could not be told. */
  private void keepMoving() throws SQLException, InterruptedException {
    progress.reach(stream.received(), intake.lastCommit());
    if (stream.received() > position.lsn() && System.nanoTime() - recordedAt >= IDLE.toNanos()) {
      position = position.advancedTo(stream.received());
      record(Instant.now());
      confirm();
    }
  }

  private void record(Instant committedAt) {
    recordedAt = System.nanoTime();
    intake.commit(position, committedAt);
  }

  /** Waits for the commit, since on a quiet source no later message would be the occasion. */
  private void confirm() throws SQLException, InterruptedException {
    if (intake.awaitDurable(IDLE)) {
      stream.confirm();
    }
  }
}
