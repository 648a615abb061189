package io.serai.modeling.vault.load;

import io.serai.catalog.Attribute;
import io.serai.catalog.VaultTable;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SqlState;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.modeling.vault.hash.Hasher;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A hub or a link, which gives each key its hash key and holds it once. A key whose hash another
 * has taken gets a salted one. Rows never change, so the answer is the same ever after.
 */
final class Register {
  private final VaultTable table;
  private final Collisions collisions;
  private final List<Integer> sought = new ArrayList<>();
  private @Nullable Owner owner;

  /**
   * The hash keys of some rows.
   *
   * @param fresh the rows whose key first came in this transaction
   */
  record Keys(Column hashes, BitSet fresh, BitSet salted) {}

  /**
   * In a first load, the source table that gives each of its keys once, none of which can collide.
   * So they are added unchecked, and others need be added only if that table lacks them.
   *
   * @param lacking picks those rows of some keys
   */
  record Owner(long source, Function<Column[], int[]> lacking) {}

  Register(VaultTable table, Collisions collisions) {
    this.table = table;
    this.collisions = collisions;
    sought.addAll(List.of(VaultTable.HASH_KEY, VaultTable.LOAD_TS));
    table.payload().forEach(column -> sought.add(column.id()));
  }

  VaultTable table() {
    return table;
  }

  List<Type> types() {
    return table.payload().stream().map(Attribute::type).toList();
  }

  void setOwner(Owner only) {
    owner = only;
  }

  /** For business keys that a row refers to. */
  Keys admitOthers(Writer writer, Column[] key) {
    int count = key[0].size();
    Column hashes = writer.hasher().keys(key, count);
    if (owner == null) {
      return settle(writer, hashes, key, key, new BitSet());
    }
    int[] lacking = owner.lacking().apply(key);
    if (lacking.length > 0) {
      Column[] rest = Columns.pick(key, lacking);
      settle(writer, Columns.pick(hashes, lacking), rest, rest, new BitSet());
    }
    return new Keys(hashes, new BitSet(), new BitSet());
  }

  /**
   * For what the rows of a source table stand for.
   *
   * @param key the business keys, of all ends if this is a link
   * @param payload the same for a hub; a link's hash key of each end
   * @param mustSalt the rows in which an end's hash key is salted
   */
  Keys admit(Writer writer, long source, Column[] key, Column[] payload, BitSet mustSalt) {
    if (owner != null && owner.source() != source) {
      return admitOthers(writer, key);
    }
    Column hashes = writer.hasher().keys(key, key[0].size());
    if (owner == null) {
      return settle(writer, hashes, key, payload, mustSalt);
    }
    writer.append(table, Columns.prepend(hashes, payload));
    return new Keys(hashes, new BitSet(), new BitSet());
  }

  /** Adds those further members of keys in use that it lacks. */
  synchronized void admitDuplicates(Writer writer, Collisions.Salted members, Column[] payload) {
    int[] added = place(writer, members.hashes(), payload, new BitSet(), new BitSet());
    report(writer, Collisions.Cause.DUPLICATE_KEY, members.pick(added));
  }

  /** Which of the hash keys it holds. */
  BitSet holds(Writer writer, Column hashes) {
    Column[] probe = {hashes};
    EqualRows index = byHash(find(writer, hashes));
    BitSet held = new BitSet();
    for (int row = 0; row < hashes.size(); row++) {
      held.set(row, index.first(probe, row) != EqualRows.NONE);
    }
    return held;
  }

  private synchronized Keys settle(
      Writer writer, Column plain, Column[] key, Column[] payload, BitSet mustSalt) {
    BitSet fresh = new BitSet();
    BitSet salted = (BitSet) mustSalt.clone();
    place(writer, plain, payload, fresh, salted);
    if (salted.isEmpty()) {
      return new Keys(plain, fresh, salted);
    }
    int[] rows = salted.stream().toArray();
    Column[] exact = Columns.pick(payload, rows);
    Column salts = Hasher.salts(exact, rows.length);
    Column bases = Columns.pick(plain, rows);
    Column others = writer.hasher().salted(bases, salts);
    BitSet freshOthers = new BitSet();
    BitSet taken = new BitSet();
    int[] added = place(writer, others, exact, freshOthers, taken);
    if (!taken.isEmpty()) {
      throw SqlState.UNIQUE_VIOLATION
          .error("two keys of " + table.qualifiedName() + " have one hash, even with a salt")
          .hint("Use a vault with SHA-256.");
    }
    Collisions.Salted all = new Collisions.Salted(others, bases, salts, Columns.pick(key, rows));
    report(writer, Collisions.Cause.HASH_COLLISION, all.pick(only(added, rows, mustSalt, false)));
    report(writer, Collisions.Cause.SALTED_END, all.pick(only(added, rows, mustSalt, true)));
    Column hashes = new Column(Type.TEXT, plain.size());
    for (int row = 0, next = 0; row < plain.size(); row++) {
      if (salted.get(row)) {
        fresh.set(row, freshOthers.get(next));
        hashes.append(others, next++);
      } else {
        hashes.append(plain, row);
      }
    }
    return new Keys(hashes, fresh, salted);
  }

  private static int[] only(int[] places, int[] rows, BitSet flags, boolean flag) {
    return Arrays.stream(places).filter(i -> flags.get(rows[i]) == flag).toArray();
  }

  private void report(Writer writer, Collisions.Cause cause, Collisions.Salted salted) {
    int count = salted.hashes().size();
    if (count == 0) {
      return;
    }
    Column others = Columns.constant(Value.nullOf(Type.TEXT), count);
    if (table.role() == VaultTable.Role.HUB) {
      Batch holders = find(writer, salted.plain());
      EqualRows index = byHash(holders);
      Column[] probe = {salted.plain()};
      int[] rows = IntStream.range(0, count).map(row -> index.first(probe, row)).toArray();
      others = Collisions.spell(Columns.pick(payloadOf(holders), rows));
    }
    collisions.record(writer, table, cause, salted, others);
  }

  private static EqualRows byHash(Batch stored) {
    return new EqualRows(new Column[] {stored.column(0)}, stored.size());
  }

  private static Column[] payloadOf(Batch stored) {
    return Arrays.copyOfRange(stored.columns(), 2, stored.width());
  }

  /**
   * Adds the rows whose hash is free, and returns them.
   *
   * @param taken the rows to leave out, which gains those whose hash another key has
   */
  private int[] place(Writer writer, Column hashes, Column[] payload, BitSet fresh, BitSet taken) {
    Column[] probe = {hashes};
    Batch stored = find(writer, hashes);
    Column[] storedPayload = payloadOf(stored);
    EqualRows inTable = byHash(stored);
    EqualRows inBatch = new EqualRows(probe, hashes.size());
    IntArrayList added = new IntArrayList();
    for (int row = 0; row < hashes.size(); row++) {
      if (taken.get(row)) {
        continue;
      }
      int holder = inTable.first(probe, row);
      if (holder != EqualRows.NONE) {
        taken.set(row, !Columns.same(payload, row, storedPayload, holder));
        fresh.set(row, stored.column(1).word(holder) == writer.loadTime());
        continue;
      }
      holder = inBatch.first(probe, row);
      while (taken.get(holder)) {
        holder = inBatch.next(holder);
      }
      taken.set(row, !Columns.same(payload, row, payload, holder));
      fresh.set(row);
      if (holder == row) {
        added.add(row);
      }
    }
    int[] rows = added.toIntArray();
    if (rows.length > 0) {
      writer.append(table, Columns.pick(Columns.prepend(hashes, payload), rows));
    }
    return rows;
  }

  /** The hash key, load time and payload of the rows with these hash keys. */
  private Batch find(Writer writer, Column hashes) {
    List<Type> types = new ArrayList<>();
    sought.forEach(id -> types.add(table.column(id).type()));
    Batch stored = Batch.of(types);
    Seek seek =
        new Seek(
            List.of(IndexKey.ascending(VaultTable.HASH_KEY)),
            Columns.batch(new Column[] {hashes}, hashes.size()),
            null,
            () -> {});
    writer.destination().scan(table.id(), new Selection(sought, List.of(), seek), stored::append);
    return stored;
  }
}
