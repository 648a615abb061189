package io.serai.routes.t24;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Edit;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brings one family in line with its raw table as a transaction leaves that.
 *
 * <p>A changed record's old rows are those of its durable text, so the work follows the change. If
 * the mapping would give other rows for the records that stay, all are derived again, and only the
 * difference becomes a change.
 */
final class Derivation {
  private final SourceTransaction transaction;
  private final Durable durable;
  private final RawTable raw;
  private final Journal journal;
  private final Family before;
  private final Supplier<Collection<String>> taken;

  /** The names that are taken are those of the source's other tables. */
  Derivation(
      SourceTransaction transaction,
      Durable durable,
      RawTable raw,
      Journal journal,
      Family before,
      Supplier<Collection<String>> taken) {
    this.transaction = transaction;
    this.durable = durable;
    this.raw = raw;
    this.journal = journal;
    this.before = before;
    this.taken = taken;
  }

  /** Why a raw table's records cannot be followed, if they cannot. */
  static @Nullable Problem obstacle(RawTable raw) {
    if (raw.mirror().table().unreadable() != null || raw.isKeyed()) {
      return raw.mirror().table().unreadable();
    }
    return SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
        .error("the T24 records of table \"" + raw.name() + "\" have no key")
        .hint("Make RECID its primary key at the source.")
        .problem();
  }

  /** Describes the tables and leaves them to be filled later. */
  Family postpone(Knowledge known) {
    Mapping mapping = before.tables().isEmpty() ? new Mapping(known) : before.mapping();
    Family after = before.as(mapping, "", taken.get(), obstacle(raw));
    define(after);
    return after;
  }

  /** The names are checked if other tables may have taken some. */
  Family run(Knowledge known, boolean isForced, boolean checksNames) {
    boolean isWhole =
        isForced || journal.isWhole() || !before.memo().source().equals(raw.signature());
    Mapping mapping = isWhole ? before.mapping() : survey(known, false);
    if (isWhole || (mapping != before.mapping() && !mapping.keepsRowsOf(before.mapping()))) {
      isWhole = true;
      mapping = survey(known, true);
    }
    Family after =
        mapping == before.mapping() && !isWhole && !checksNames
            ? before
            : before.as(mapping, raw.signature(), taken.get(), null);
    long[] ids = define(after);
    FamilyWriter writer = new FamilyWriter(transaction, after, ids);
    if (isWhole) {
      Arrays.stream(ids).forEach(id -> transaction.add(new Edit.BeginReload(id)));
      withdraw(ids[0], any -> true);
      durable.forEachRecord(raw, journal, any -> true, writer::put);
      writer.finish(true);
      Arrays.stream(ids).forEach(id -> transaction.add(new Edit.EndReload(id)));
    } else {
      change(writer, ids);
    }
    return after;
  }

  private void change(FamilyWriter writer, long[] ids) {
    Set<String> wereBad = new HashSet<>();
    Set<String> some = new HashSet<>();
    journal.forEach(
        change -> {
          some.add(change.id());
          if (some.size() == Batch.TARGET_ROWS) {
            removeOldRows(some, writer, wereBad);
            some.clear();
          }
        });
    if (!some.isEmpty()) {
      removeOldRows(some, writer, wereBad);
    }
    if (!wereBad.isEmpty()) {
      withdraw(ids[0], wereBad::contains);
    }
    journal.forEach(
        change -> {
          if (change.xml() != null) {
            writer.put(change.id(), change.xml());
          }
        });
    writer.finish(false);
  }

  private void removeOldRows(Set<String> ids, FamilyWriter writer, Set<String> wereBad) {
    durable.await(raw, ids);
    raw.lookup(
        durable.context(),
        ids,
        (id, xml) -> {
          if (!writer.remove(id, xml)) {
            wereBad.add(id);
          }
        });
  }

  private Mapping survey(Knowledge known, boolean all) {
    Survey survey = new Survey(known);
    if (all) {
      durable.forEachRecord(
          raw, journal, any -> true, (id, xml) -> survey.offer(() -> FamilyWriter.parse(id, xml)));
    } else {
      journal.forEach(
          change -> {
            String xml = change.xml();
            if (xml != null) {
              survey.offer(() -> FamilyWriter.parse(change.id(), xml));
            }
          });
    }
    Knowledge learnt = survey.result();
    return learnt.equals(before.mapping().knowledge()) ? before.mapping() : new Mapping(learnt);
  }

  /** Gives the tables' ids. A table that has not changed is only looked up. */
  private long[] define(Family after) {
    for (SourceTable old : before.tables()) {
      if (after.tables().stream().noneMatch(it -> it.localId().equals(old.localId()))) {
        transaction.drop(old.localId());
      }
    }
    long[] ids = after.tables().stream().mapToLong(transaction::define).toArray();
    boolean isFilled =
        !after.memo().source().isEmpty() && before.memo().source().equals(after.memo().source());
    for (int i = 0; isFilled && i < ids.length; i++) {
      String localId = after.tables().get(i).localId();
      if (before.tables().stream().noneMatch(it -> it.localId().equals(localId))) {
        // No record so far has a row in it, and a reload marks it as loaded.
        transaction.add(new Edit.BeginReload(ids[i]));
        transaction.add(new Edit.EndReload(ids[i]));
      }
    }
    return ids;
  }

  private void withdraw(long table, Predicate<String> ids) {
    durable.settle();
    durable
        .context()
        .rejections(
            table,
            stored -> {
              if (ids.test(stored.rejection().context())) {
                transaction.withdraw(stored.id());
              }
            });
  }
}
