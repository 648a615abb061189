package io.serai.routes.sink.cassandra;

import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import io.serai.core.column.Batch;
import io.serai.core.sink.Delivery;
import io.serai.core.sink.Delivery.Part;
import io.serai.routes.sink.cassandra.Claims.Claim;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Writes deliveries to a table that the sink has claimed. Cassandra has no transaction for that, so
 * the claim says which delivery was begun, and writing one again gives the same rows.
 */
final class TableWriter {
  /** Past so many changed rows, one that stays in its place is deleted as well as written. */
  private static final int KEYS_REMEMBERED = 100_000;

  private final Link link;
  private final Ownership ownership;
  private final Claims claims;
  private final Destination destination;
  private Claim claim;
  private @Nullable TableDefinition table;

  TableWriter(Link link) {
    this.link = link;
    this.ownership = new Ownership(link);
    this.claims = ownership.claims();
    this.destination = link.destination();
    this.claim = ownership.open();
    this.table = link.describe(destination.table());
  }

  Claim claim() {
    return claim;
  }

  /** Returns false if it needs a whole delivery in place of this one. */
  boolean write(Delivery delivery) {
    if (!claims.read().equals(claim) || delivery.isWhole()) {
      claim = ownership.open();
      table = link.describe(destination.table());
    }
    RowFormat format = formatFor(delivery);
    TableDefinition wanted = format.definition();
    long number = delivery.number();
    if (!delivery.isWhole() && !canApply(delivery, wanted)) {
      return false;
    }
    long deletedAt = claims.nextStamp();
    long writtenAt = claims.nextStamp();
    claims.write(delivery.isWhole() ? 0 : claim.delivery(), number);
    if (delivery.isWhole()) {
      ownership.clear(table, wanted);
      table = wanted;
    }
    Set<List<ByteBuffer>> updated =
        insert(delivery, format, requests(wanted.insert(destination.cql()), format, writtenAt));
    if (!delivery.isWhole()) {
      Requests deletes = requests(wanted.delete(destination.cql()), format, deletedAt);
      delete(delivery, format, updated, deletes);
    }
    claims.write(number, number);
    claim = new Claim(claim.sink(), claim.placement(), number, number);
    return true;
  }

  /** Names count as well as the definition, since two columns may have swapped theirs. */
  private boolean canApply(Delivery delivery, TableDefinition wanted) {
    return claim.delivery() > 0
        && delivery.number() == claim.delivery() + 1
        && delivery.shape().equals(delivery.before())
        && wanted.equals(table);
  }

  private RowFormat formatFor(Delivery delivery) {
    boolean keepsTiebreak =
        !delivery.isWhole() && table != null && table.types().containsKey(RowFormat.TIEBREAK);
    RowFormat format = new RowFormat(delivery.shape(), destination, keepsTiebreak);
    AtomicBoolean needsTiebreak = new AtomicBoolean();
    if (!format.hasTiebreak()) {
      for (Part part : List.of(Part.UPDATED, Part.INSERTED)) {
        delivery.read(part, rows -> needsTiebreak.compareAndSet(false, format.needsTiebreak(rows)));
      }
    }
    return needsTiebreak.get() ? new RowFormat(delivery.shape(), destination, true) : format;
  }

  /** Gives primary keys of updated rows, where the new row has taken the place of any old one. */
  private static Set<List<ByteBuffer>> insert(Delivery delivery, RowFormat format, Requests out) {
    Set<List<ByteBuffer>> updated = new HashSet<>();
    delivery.read(
        Part.UPDATED,
        rows -> {
          for (int row = 0; row < rows.size(); row++) {
            out.add(format.cells(rows, row, 1), true);
            if (updated.size() < KEYS_REMEMBERED) {
              updated.add(format.key(rows, row, 1));
            }
          }
        });
    delivery.read(
        Part.INSERTED,
        rows ->
            forEachCopy(delivery, rows, (row, it) -> out.add(format.cells(rows, row, it), false)));
    out.finish();
    return updated;
  }

  private static void delete(
      Delivery delivery, RowFormat format, Set<List<ByteBuffer>> updated, Requests out) {
    for (Part part : List.of(Part.REPLACED, Part.DELETED)) {
      delivery.read(
          part,
          rows ->
              forEachCopy(
                  delivery,
                  rows,
                  (row, copy) -> {
                    List<ByteBuffer> key = format.key(rows, row, copy);
                    if (!updated.contains(key)) {
                      out.add(key, false);
                    }
                  }));
    }
    out.finish();
  }

  /** The copies of a row are numbered from 1, and those with the highest numbers come and go. */
  private static void forEachCopy(Delivery delivery, Batch rows, CopyVisitor visitor) {
    long[] before =
        delivery.isWhole() || !delivery.shape().key().isEmpty()
            ? null
            : delivery.copiesBefore(rows);
    for (int row = 0; row < rows.size(); row++) {
      long weight = rows.weight(row);
      long staying = before == null ? 0 : before[row] + Math.min(0, weight);
      for (long copy = 1; copy <= Math.abs(weight); copy++) {
        visitor.visit(row, staying + copy);
      }
    }
  }

  private Requests requests(String cql, RowFormat format, long timestamp) {
    PreparedStatement statement = link.prepare(cql);
    return new Requests(link.session(), statement, format.partitionSize(), timestamp);
  }

  private interface CopyVisitor {
    void visit(int row, long copy);
  }
}
