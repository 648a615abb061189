package io.serai.cluster.exchange;

import io.serai.cluster.plan.Channel;
import io.serai.cluster.plan.Route;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Hashes;
import io.serai.core.spool.BatchBytes;
import io.serai.core.type.Type;
import io.serai.maintenance.codegen.RowProgram;
import io.serai.maintenance.codegen.RowPrograms;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Ends a fragment, and sends each of its rows to the members that the channel's route chooses.
 *
 * <p>State: none between steps; within one, a batch for each member. Work for each row: a hash of
 * its key, and two copies.
 */
final class Router implements Operator {
  private static final int PARCEL_BYTES = 128 << 10;

  /** Keeps the choice of a member apart from that of a bucket there. */
  private static final long SALT = 0x2545F4914F6CDD1DL;

  private final Channel.Header channel;
  private final List<Type> types;
  private final int ownMember;
  private final Consumer<Parcel> outlet;
  private final BatchSink entrance;
  private final RowProgram key;
  private final Batch share;
  private final IntArrayList[] rowsOf;

  /** By member; or, if the route has no key, just the first. */
  private final @Nullable Batch[] waiting;

  private long[] hashes = LongArrays.EMPTY_ARRAY;

  Router(Channel channel, int ownMember, int members, StateStore state, Consumer<Parcel> outlet) {
    Route route = channel.header().route();
    this.channel = channel.header();
    this.types = channel.fragment().types();
    this.ownMember = ownMember;
    this.outlet = outlet;
    this.key =
        RowPrograms.compile(
            types,
            List.of(),
            route.key().stream()
                .<Expr>map(at -> new Expr.Input(at, types.get(at)))
                .map(column -> route.isCanonical() ? Functions.canonical(column) : column)
                .toList());
    this.share = Batch.of(types);
    this.rowsOf = new IntArrayList[members];
    Arrays.setAll(rowsOf, member -> new IntArrayList());
    this.waiting = new Batch[members];
    BatchSink routing = route.kind() == Route.Kind.BY_KEY ? this::split : rows -> hold(0, rows);
    this.entrance =
        route.combines()
            ? new Combiner((PlanNode.Aggregate) channel.plan(), state, routing)
            : routing;
  }

  @Override
  public void accept(int input, Batch changes) {
    entrance.accept(changes);
  }

  @Override
  public void finish() {
    for (int member = 0; member < waiting.length; member++) {
      Batch rest = waiting[member];
      waiting[member] = null;
      if (rest != null && !rest.isEmpty()) {
        send(member, rest);
      }
    }
  }

  private void split(Batch rows) {
    hashes = LongArrays.grow(hashes, rows.size(), 0);
    Batch keys =
        key.run(
            rows,
            (problem, weight) -> {
              throw problem.toException();
            });
    Hashes.ofRows(keys.columns(), rows.size(), hashes);
    for (int row = 0; row < rows.size(); row++) {
      long fraction = Hashes.combine(hashes[row], SALT) >>> Integer.SIZE;
      rowsOf[(int) ((fraction * rowsOf.length) >>> Integer.SIZE)].add(row);
    }
    for (int member = 0; member < rowsOf.length; member++) {
      if (!rowsOf[member].isEmpty()) {
        share.gather(rows, rowsOf[member].elements(), rowsOf[member].size());
        rowsOf[member].clear();
        hold(member, share);
      }
    }
  }

  private void hold(int member, Batch rows) {
    Batch held = waiting[member];
    if (held == null) {
      held = Batch.of(types);
      waiting[member] = held;
    }
    if (!held.isEmpty()
        && (held.size() + rows.size() > Batch.TARGET_ROWS || held.bytes() >= PARCEL_BYTES)) {
      send(member, held);
      held.clear();
    }
    held.append(rows);
  }

  private void send(int member, Batch rows) {
    byte[] bytes = new byte[BatchBytes.size(rows)];
    BatchBytes.write(rows, ByteBuffer.wrap(bytes));
    Route route = channel.route();
    int first =
        switch (route.kind()) {
          case BY_KEY, EVERY -> member;
          case ONE -> route.member();
          case STAY -> ownMember;
        };
    int end = route.kind() == Route.Kind.EVERY ? waiting.length : first + 1;
    for (int to = first; to < end; to++) {
      outlet.accept(new Parcel(Parcel.Kind.ROWS, to, channel.toStage(), channel.id(), bytes));
    }
  }
}
