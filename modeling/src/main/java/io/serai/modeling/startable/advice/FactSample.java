package io.serai.modeling.startable.advice;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.serai.catalog.Attribute;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.table.Selection;
import io.serai.modeling.startable.Star;
import io.serai.warehouse.query.ReadGate;
import io.serai.warehouse.query.TransactionFeed;
import io.serai.warehouse.statement.Execution;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Random rows of a star's wide table, as hashes of their values. It takes one pass over the needed
 * columns of each table, and no more memory for a large one than for a small one.
 */
final class FactSample {
  private static final int ROWS = 32_768;
  private static final long NULL = 0x6a09e667f3bcc908L;

  private final Star star;
  private final Execution execution;

  /** For each member, the columns that are read of it. */
  private final List<Map<Attribute, long[]>> hashes = new ArrayList<>();

  private int size;

  FactSample(Star star, List<Star.Column> columns, Execution execution) {
    this.star = star;
    this.execution = execution;
    star.members().forEach(member -> hashes.add(new LinkedHashMap<>()));
    columns.forEach(it -> need(it.member(), it.source()));
    List<Star.Member> read = star.members().stream().filter(it -> !of(it).isEmpty()).toList();
    new ReadGate(execution).awaitRows(read.stream().map(Star.Member::table).toList());
    try (TransactionFeed feed =
        TransactionFeed.over(
            read.stream().map(it -> it.table().id()).collect(toSet()), execution)) {
      for (Star.Member member : read) {
        scan(member, feed, member.referrer() < 0 ? drawing(member) : joining(member));
      }
    }
  }

  Spread spreadOf(Star.Column column) {
    return new Spread(Arrays.copyOf(of(column.member()).get(column.source()), size));
  }

  private void need(Star.Member member, Attribute column) {
    of(member).computeIfAbsent(column, unused -> nulls());
    if (member.referrer() >= 0) {
      member.foreignKey().forEach(it -> need(star.members().get(member.referrer()), it));
    }
  }

  /** The batches have the member's needed columns, and then those that it is referred to by. */
  private void scan(Star.Member member, TransactionFeed feed, BatchSink sink) {
    List<Integer> ids = new ArrayList<>();
    of(member).keySet().forEach(it -> ids.add(it.id()));
    member.referenced().forEach(it -> ids.add(it.id()));
    List<Integer> distinct = ids.stream().distinct().toList();
    int[] positions = ids.stream().mapToInt(distinct::indexOf).toArray();
    feed.read(
        member.table().id(),
        Selection.of(distinct),
        rows -> {
          execution.cancellation().check();
          sink.accept(rows.select(positions));
        });
  }

  private BatchSink drawing(Star.Member fact) {
    Reservoir reservoir = new Reservoir(ROWS);
    List<long[]> targets = List.copyOf(of(fact).values());
    return rows -> {
      reservoir.offer(rows, (row, slot) -> copy(rows, row, targets, slot));
      size = reservoir.size();
    };
  }

  private BatchSink joining(Star.Member dimension) {
    Map<Attribute, long[]> referrer = hashes.get(dimension.referrer());
    Long2ObjectMap<IntArrayList> slotsByKey = new Long2ObjectOpenHashMap<>();
    for (int slot = 0; slot < size; slot++) {
      long key = 0;
      for (Attribute column : dimension.foreignKey()) {
        key = Hashes.combine(key, requireNonNull(referrer.get(column))[slot]);
      }
      slotsByKey.computeIfAbsent(key, unused -> new IntArrayList()).add(slot);
    }
    List<long[]> targets = List.copyOf(of(dimension).values());
    return rows -> {
      for (int row = 0; row < rows.size(); row++) {
        long key = 0;
        for (int i = targets.size(); i < rows.width(); i++) {
          // A NULL key meets no NULL foreign key.
          key = Hashes.combine(key, hash(rows.column(i), row, ~NULL));
        }
        IntArrayList slots = slotsByKey.get(key);
        for (int i = 0; slots != null && i < slots.size(); i++) {
          copy(rows, row, targets, slots.getInt(i));
        }
      }
    };
  }

  private Map<Attribute, long[]> of(Star.Member member) {
    return hashes.get(star.members().indexOf(member));
  }

  private static void copy(Batch rows, int row, List<long[]> targets, int slot) {
    for (int i = 0; i < targets.size(); i++) {
      targets.get(i)[slot] = hash(rows.column(i), row, NULL);
    }
  }

  private static long hash(Column column, int row, long ofNull) {
    if (column.isNull(row)) {
      return ofNull;
    }
    long word = column.word(row);
    return column.isVariableWidth() ? Hashes.ofValue(word, column.heap()) : word;
  }

  private static long[] nulls() {
    long[] values = new long[ROWS];
    Arrays.fill(values, NULL);
    return values;
  }
}
