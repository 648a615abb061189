package io.serai.modeling.vault.load;

import io.serai.catalog.VaultTable;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Loads one {@linkplain Slices slice} of a source table's rows. A removed and an added row with one
 * hash key are an update, which costs no lookup in any satellite.
 */
final class SliceLoad {
  private final Feed feed;
  private final Writer writer;
  private final Mode mode;
  private final Tracker tracker;
  private final Batch rows;
  private final Column[] businessKey;
  private final Column[] subKey;
  private final List<Column[]> attributes = new ArrayList<>();
  private final Register.Keys keys;

  /** The hash key and the sub-key. */
  private final Column[] identity;

  /** For each half of an update the other half, and else {@link EqualRows#NONE}. */
  private final int[] partners;

  private SliceLoad(Feed feed, Writer writer, Mode mode, Tracker tracker, Batch slice) {
    this.feed = feed;
    this.writer = writer;
    this.mode = mode;
    this.tracker = tracker;
    this.rows = feed.mapping.unique() ? slice : oneByOne(slice);
    Column[][] ends = new Column[feed.ends.size()][];
    Arrays.setAll(ends, i -> Feed.fit(rows, feed.ends.get(i).key(), false));
    this.businessKey = Columns.concat(ends);
    this.subKey = Feed.fit(rows, feed.subKey, false);
    feed.satellites.forEach(it -> attributes.add(Feed.fit(rows, it.inputs(), false)));
    this.keys = admit(ends);
    this.identity = Columns.prepend(keys.hashes(), subKey);
    this.partners = pair();
  }

  static void run(Feed feed, Writer writer, Mode mode, Tracker tracker, Batch slice) {
    new SliceLoad(feed, writer, mode, tracker, slice).write();
  }

  private static Batch oneByOne(Batch slice) {
    if (IntStream.range(0, slice.size()).allMatch(row -> Math.abs(slice.weight(row)) == 1)) {
      return slice;
    }
    Batch copies = Batch.of(slice.types());
    for (int row = 0; row < slice.size(); row++) {
      for (long left = Math.abs(slice.weight(row)); left > 0; left--) {
        copies.append(slice, row, Long.signum(slice.weight(row)));
      }
    }
    return copies;
  }

  private Register.Keys admit(Column[][] ends) {
    Column[] payload = businessKey;
    BitSet mustSalt = new BitSet();
    if (feed.feedsLink()) {
      payload = new Column[ends.length];
      for (int i = 0; i < ends.length; i++) {
        Register.Keys end = feed.ends.get(i).hub().admitOthers(writer, ends[i]);
        payload[i] = end.hashes();
        mustSalt.or(end.salted());
      }
    }
    Register.Keys first =
        feed.target.admit(writer, feed.source.id(), businessKey, payload, mustSalt);
    return feed.mapping.unique()
        ? first
        : new Members(feed, writer, mode, rows, first, subKey)
            .assign(businessKey, payload, attributes);
  }

  private int[] pair() {
    int[] pairs = new int[rows.size()];
    Arrays.fill(pairs, EqualRows.NONE);
    int[] removed = Columns.where(rows.size(), this::isRemoved);
    if (removed.length > 0 && removed.length < rows.size()) {
      EqualRows olds = new EqualRows(Columns.pick(identity, removed), removed.length);
      for (int row = 0; row < pairs.length; row++) {
        int old = isRemoved(row) ? EqualRows.NONE : olds.first(identity, row);
        if (old != EqualRows.NONE) {
          pairs[row] = removed[old];
          pairs[removed[old]] = row;
        }
      }
    }
    return pairs;
  }

  private void write() {
    int[] single = Columns.where(rows.size(), row -> partners[row] == EqualRows.NONE);
    if (single.length > 0) {
      tracker.track(writer, feed.tracking, identity, single, this::isRemoved);
    }
    for (int i = 0; i < attributes.size(); i++) {
      writeVersions(feed.satellites.get(i), attributes.get(i));
    }
    feed.ties.forEach(this::writeLink);
  }

  private void writeVersions(Feed.Attributes satellite, Column[] values) {
    BitSet known = alreadyHeld(satellite, values);
    int[] changed =
        Columns.where(
            rows.size(), row -> !isRemoved(row) && !known.get(row) && differs(values, row));
    if (changed.length == 0) {
      return;
    }
    Column[] versions = Columns.keep(values, changed);
    List<Integer> ids = new ArrayList<>(List.of(VaultTable.HASHDIFF));
    ids.addAll(satellite.ids());
    Column hashdiffs = writer.hasher().hashdiffs(versions, changed.length);
    writer.append(
        satellite.table(),
        Columns.keep(identity, changed),
        ids,
        Columns.prepend(hashdiffs, versions));
  }

  /** The added rows whose key the satellite has last seen with the same values. */
  private BitSet alreadyHeld(Feed.Attributes satellite, Column[] values) {
    BitSet held = new BitSet();
    int[] doubtful = Columns.where(rows.size(), this::mayReturn);
    if (doubtful.length > 0) {
      Column[] key = Columns.pick(identity, doubtful);
      Latest latest = Latest.of(writer.destination(), satellite.table(), key, satellite.ids());
      for (int i = 0; i < doubtful.length; i++) {
        held.set(
            doubtful[i],
            latest.found().get(i) && Columns.same(values, doubtful[i], latest.values(), i));
      }
    }
    return held;
  }

  private boolean mayReturn(int row) {
    return switch (mode) {
      case FIRST -> false;
      case CHANGE -> !isRemoved(row) && partners[row] == EqualRows.NONE && !keys.fresh().get(row);
      case REVIEW -> true;
    };
  }

  private void writeLink(Feed.Tie tie) {
    // A value that the parent's key cannot hold refers to nothing.
    Column[] foreignKey = Feed.fit(rows, tie.other().key(), true);
    int[] linked =
        Columns.where(
            rows.size(), row -> !Columns.hasNull(foreignKey, row) && differs(foreignKey, row));
    if (linked.length == 0) {
      return;
    }
    Column[] otherKey = Columns.keep(foreignKey, linked);
    Register.Keys other = tie.other().hub().admitOthers(writer, otherKey);
    BitSet mustSalt = Columns.pick(keys.salted(), linked);
    mustSalt.or(other.salted());
    Column[] key = Columns.concat(Columns.keep(businessKey, linked), otherKey);
    Column[] payload = {Columns.pick(keys.hashes(), linked), other.hashes()};
    Register.Keys links = tie.link().admit(writer, feed.source.id(), key, payload, mustSalt);
    tracker.track(
        writer,
        tie.tracking(),
        Columns.prepend(links.hashes(), Columns.keep(subKey, linked)),
        Columns.where(linked.length, i -> true),
        i -> isRemoved(linked[i]));
  }

  private boolean isRemoved(int row) {
    return rows.weight(row) < 0;
  }

  /** False only for the halves of an update that leaves these columns as they were. */
  private boolean differs(Column[] columns, int row) {
    return partners[row] == EqualRows.NONE || !Columns.same(columns, row, columns, partners[row]);
  }
}
