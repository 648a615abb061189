package io.serai.modeling.vault.load;

import com.google.common.collect.ObjectArrays;
import io.serai.catalog.VaultTable;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.modeling.vault.hash.Hasher;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells apart the rows of a slice whose key the source does not enforce. Each live row of a key is
 * a member of its own: the first has the key's hash, and the others are salted with their number.
 *
 * <p>A key that has only ever had one member costs one more lookup. Any other costs a lookup for
 * each of its members, in every satellite.
 */
final class Members {
  private final Feed feed;
  private final Writer writer;
  private final Mode mode;
  private final Batch rows;
  private final Register.Keys first;
  private final Column[] subKey;

  /** For each row, the first with its key. That stands for the group. */
  private final int[] groups;

  private final int[] added;
  private final int[] removed;

  /** By group, how many members the hub or link holds. */
  private final int[] sizes;

  /** For each row, its member's place among the {@link Seats}. */
  private final int[] seatOfRow;

  /** Some members, each given by its group and its number. */
  private record Seats(IntArrayList groups, IntArrayList numbers) {
    Seats() {
      this(new IntArrayList(), new IntArrayList());
    }

    void add(int group, int from, int to) {
      for (int number = from; number < to; number++) {
        groups.add(group);
        numbers.add(number);
      }
    }
  }

  Members(Feed feed, Writer writer, Mode mode, Batch rows, Register.Keys first, Column[] subKey) {
    this.feed = feed;
    this.writer = writer;
    this.mode = mode;
    this.rows = rows;
    this.first = first;
    this.subKey = subKey;
    int count = rows.size();
    Column[] key = Columns.prepend(first.hashes(), subKey);
    EqualRows equal = new EqualRows(key, count);
    this.groups = IntStream.range(0, count).map(row -> equal.first(key, row)).toArray();
    this.added = new int[count];
    this.removed = new int[count];
    this.sizes = new int[count];
    this.seatOfRow = new int[count];
    for (int row = 0; row < count; row++) {
      (rows.weight(row) > 0 ? added : removed)[groups[row]]++;
    }
    Arrays.fill(sizes, 1);
    Arrays.fill(seatOfRow, EqualRows.NONE);
  }

  /** Gives each row its member's hash key, and adds the members that are new. */
  Register.Keys assign(Column[] businessKey, Column[] payload, List<Column[]> attributes) {
    countMembers(payload);
    Seats seats = new Seats();
    for (int group : Columns.where(groups.length, it -> groups[it] == it && isContested(it))) {
      seats.add(group, 0, sizes[group] + added[group]);
    }
    if (seats.groups().isEmpty()) {
      return first;
    }
    Column hashes = hashesOf(seats, payload);
    seatRows(seats, hashes, attributes);
    Register.Keys keys = keysOf(seats, hashes);
    int[] further =
        Columns.where(
            groups.length,
            row -> isSeated(row) && seats.numbers().getInt(seatOfRow[row]) >= sizes[groups[row]]);
    if (further.length > 0) {
      int[] theirSeats = Arrays.stream(further).map(row -> seatOfRow[row]).toArray();
      Collisions.Salted members =
          new Collisions.Salted(
              Columns.pick(keys.hashes(), further),
              Columns.pick(first.hashes(), further),
              Columns.pick(saltsOf(seats, payload), theirSeats),
              Columns.pick(businessKey, further));
      feed.target.admitDuplicates(writer, members, Columns.pick(payload, further));
    }
    return keys;
  }

  /** Members are numbered without gaps, so ever longer runs of numbers are tried. */
  private void countMembers(Column[] payload) {
    int[] open = Columns.where(groups.length, it -> groups[it] == it && !isNew(it));
    for (int from = 1; open.length > 0; from *= 2) {
      int to = 2 * from;
      Seats tried = new Seats();
      for (int group : open) {
        tried.add(group, from, to);
      }
      feed.target.holds(writer, hashesOf(tried, payload)).stream()
          .forEach(seat -> sizes[tried.groups().getInt(seat)]++);
      open = Arrays.stream(open).filter(group -> sizes[group] == to).toArray();
    }
  }

  private boolean isNew(int group) {
    return mode == Mode.FIRST || (mode == Mode.CHANGE && first.fresh().get(group));
  }

  private boolean isContested(int group) {
    boolean firstMayBeLive = mode == Mode.CHANGE && !isNew(group) && removed[group] == 0;
    return sizes[group] > 1 || added[group] > 1 || firstMayBeLive;
  }

  private boolean isSeated(int row) {
    return seatOfRow[row] != EqualRows.NONE;
  }

  private static Column saltsOf(Seats seats, Column[] payload) {
    int[] rowOfSeat = seats.groups().toIntArray();
    Column numbers = Columns.of(Type.INTEGER, rowOfSeat.length, seats.numbers()::getInt);
    return Hasher.salts(
        ObjectArrays.concat(Columns.pick(payload, rowOfSeat), numbers), rowOfSeat.length);
  }

  private Column hashesOf(Seats seats, Column[] payload) {
    int[] rowOfSeat = seats.groups().toIntArray();
    Column plain = Columns.pick(first.hashes(), rowOfSeat);
    Column salted = writer.hasher().salted(plain, saltsOf(seats, payload));
    Column hashes = new Column(Type.TEXT, rowOfSeat.length);
    for (int seat = 0; seat < rowOfSeat.length; seat++) {
      hashes.append(seats.numbers().getInt(seat) == 0 ? plain : salted, seat);
    }
    return hashes;
  }

  /**
   * A removed row leaves the live member that has its values. An added one takes a member that has
   * just been left: with its values, or else its primary key, or else any. Failing that it takes
   * the lowest that is not live.
   */
  private void seatRows(Seats seats, Column hashes, List<Column[]> attributes) {
    int[] rowOfSeat = seats.groups().toIntArray();
    Column[] groupOfRow = {Columns.of(Type.INTEGER, groups.length, row -> groups[row])};
    Column[] groupOfSeat = Columns.pick(groupOfRow, rowOfSeat);
    BitSet free = new BitSet();
    free.set(0, rowOfSeat.length);
    if (mode != Mode.FIRST) {
      Column[] key = Columns.prepend(hashes, Columns.pick(subKey, rowOfSeat));
      BitSet left = liveOf(key);
      free.andNot(left);
      Column[] ofRows = groupOfRow;
      Column[] ofSeats = groupOfSeat;
      IntArrayList primaryKey = IntArrayList.of(0);
      for (int i = 0; i < attributes.size(); i++) {
        Feed.Attributes satellite = feed.satellites.get(i);
        for (int at = 0; at < satellite.inputs().size(); at++) {
          if (feed.source.key().contains(feed.sourceId(satellite.inputs().get(at)))) {
            primaryKey.add(ofRows.length + at);
          }
        }
        Latest latest = Latest.of(writer.destination(), satellite.table(), key, satellite.ids());
        ofRows = Columns.concat(ofRows, attributes.get(i));
        ofSeats = Columns.concat(ofSeats, latest.values());
      }
      if (mode == Mode.CHANGE) {
        left = vacate(ofRows, ofSeats, left);
      }
      seat(1, ofRows, ofSeats, left);
      seat(1, at(ofRows, primaryKey), at(ofSeats, primaryKey), left);
      seat(1, groupOfRow, groupOfSeat, left);
    }
    seat(1, groupOfRow, groupOfSeat, free);
  }

  private BitSet liveOf(Column[] key) {
    Latest state =
        Latest.of(writer.destination(), feed.tracking, key, List.of(VaultTable.IS_DELETED));
    BitSet live = new BitSet();
    state.found().stream().filter(seat -> state.values()[0].word(seat) == 0).forEach(live::set);
    return live;
  }

  /** Seats the removed rows, and returns their seats. */
  private BitSet vacate(Column[] ofRows, Column[] ofSeats, BitSet live) {
    BitSet staying = (BitSet) live.clone();
    seat(-1, ofRows, ofSeats, staying);
    for (int row = 0; row < groups.length; row++) {
      if (rows.weight(row) < 0 && !isSeated(row) && isContested(groups[row])) {
        throw new IllegalStateException(
            "the vault lacks a row that has left " + feed.source.qualifiedName());
      }
    }
    live.andNot(staying);
    return live;
  }

  /** Gives each unseated row of one weight the first available seat with the same values. */
  private void seat(int weight, Column[] ofRows, Column[] ofSeats, BitSet available) {
    int count = ofSeats[0].size();
    EqualRows equal = new EqualRows(ofSeats, count);
    int[] nextToTry = Columns.where(count, seat -> true);
    for (int row = 0; row < groups.length; row++) {
      int head =
          rows.weight(row) == weight && !isSeated(row) ? equal.first(ofRows, row) : EqualRows.NONE;
      if (head == EqualRows.NONE) {
        continue;
      }
      int seat = nextToTry[head];
      while (seat != EqualRows.NONE && !available.get(seat)) {
        seat = equal.next(seat);
      }
      nextToTry[head] = seat;
      seatOfRow[row] = seat;
      if (seat != EqualRows.NONE) {
        available.clear(seat);
      }
    }
  }

  private Register.Keys keysOf(Seats seats, Column hashOfSeat) {
    Column hashes = new Column(Type.TEXT, groups.length);
    BitSet salted = (BitSet) first.salted().clone();
    BitSet fresh = (BitSet) first.fresh().clone();
    for (int row = 0; row < groups.length; row++) {
      int number = isSeated(row) ? seats.numbers().getInt(seatOfRow[row]) : 0;
      if (number == 0) {
        hashes.append(first.hashes(), row);
      } else {
        hashes.append(hashOfSeat, seatOfRow[row]);
        salted.set(row);
        fresh.set(row, number >= sizes[groups[row]]);
      }
    }
    return new Register.Keys(hashes, fresh, salted);
  }

  private static Column[] at(Column[] columns, IntArrayList places) {
    return places.intStream().mapToObj(place -> columns[place]).toArray(Column[]::new);
  }
}
