package io.serai.warehouse.changes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.serai.catalog.ArchivedTable.Cause;
import io.serai.catalog.ArchivedTable.Reason;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Doubt;
import io.serai.catalog.Question;
import io.serai.catalog.Relation;
import io.serai.catalog.Subject;
import io.serai.catalog.TableChange;
import io.serai.catalog.View;
import io.serai.catalog.repository.Alteration;
import io.serai.catalog.repository.Alterations;
import io.serai.catalog.repository.SchemaChange;
import io.serai.core.remote.Keep;
import io.serai.core.table.ChangeKind;
import io.serai.sql.evolution.Evolved;
import io.serai.sql.evolution.ViewEffect;
import io.serai.warehouse.archive.Deposits;
import io.serai.warehouse.engine.Draft;
import io.serai.warehouse.keep.Unkept;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * The last stage of an evolution. It numbers one transaction's changes, lists what they sent to the
 * archive, raises their questions, and has their rows written when they commit.
 */
public final class Recorder {
  private final Draft draft;
  private final Evolved evolved;
  private final LongSupplier newIds;
  private final Instant time;
  private final Entries entries;
  private final Catalog catalog;
  private final Deposits deposits;
  private final List<Consequence> consequences = new ArrayList<>();

  /**
   * Starts a record.
   *
   * @param draft as it was before the transaction
   * @param evolved what the earlier stages have made of its catalog
   */
  public Recorder(Draft draft, Evolved evolved, LongSupplier newIds, Instant time) {
    this.draft = draft;
    this.evolved = evolved;
    this.newIds = newIds;
    this.time = time.truncatedTo(ChronoUnit.MICROS);
    this.entries = new Entries(draft.catalog(), evolved.catalog());
    this.catalog = evolved.catalog();
    this.deposits = new Deposits(catalog);
  }

  public Recorder noting(List<Consequence> more) {
    consequences.addAll(more);
    return this;
  }

  /** Takes the doubts that other stages than the views' have about the changes. */
  public Draft changes(List<TableChange> changes, List<Doubt> doubts) {
    changes.forEach(this::enter);
    if (entries.all().isEmpty()) {
      if (changes.isEmpty()
          || (evolved.effects().isEmpty() && doubts.isEmpty() && consequences.isEmpty())) {
        return draft.with(catalog).writing(new Outcome(changes, evolved, consequences, List.of()));
      }
      // Views were touched by something that has no kind of its own, such as a new expression.
      TableChange last = changes.get(changes.size() - 1);
      Relation table = tableOf(last);
      entries.add(
          Alteration.of(ChangeKind.REWRITTEN_TABLE, table, null, null, null),
          table,
          last.statement());
    }
    return finish(changes, doubts);
  }

  Draft answer(Question question, String answer, String statement) {
    Subject subject = question.doubt().subject();
    Relation table = catalog.relation(subject.table());
    Alteration what =
        new Alteration(
            ChangeKind.RESOLVED_CHANGE,
            subject.table(),
            subject.tableName(),
            subject.column() == null || question.column() == 0 ? null : question.column(),
            subject.column(),
            null,
            answer);
    entries
        .add(what, table == null ? null : table.schema(), question.source(), statement)
        .noteResolves(question.change());
    return finish(List.of(), List.of());
  }

  private void enter(TableChange change) {
    List<Alteration> alterations = Alterations.of(change, List.of(catalog, draft.catalog()));
    if (alterations.isEmpty()) {
      return;
    }
    Steps steps = Steps.of(change);
    List<Entry> own = new ArrayList<>();
    for (Alteration what : alterations) {
      Entry entry = entries.add(what, tableOf(change), change.statement());
      entry.noteSteps(steps.making(what));
      if (what.isDrop()) {
        change
            .cascades()
            .getOrDefault(requireNonNullElse(what.columnNumber(), 0), List.of())
            .forEach(view -> entry.noteView(view.qualifiedName(), EffectWords.DROPPED));
      }
      own.add(entry);
    }
    if (change.archive() != 0) {
      archive(change, own);
    } else if (draft.catalog().keepOf(change.table()) != Keep.COPY) {
      String note =
          "none, since the source has " + Unkept.option(draft.catalog().keepOf(change.table()));
      own.stream()
          .filter(it -> it.what().isDrop() || takesAway(it, leaving(change)))
          .forEach(it -> it.noteArchive(note));
    }
  }

  private void archive(TableChange change, List<Entry> own) {
    Relation before = requireNonNull(change.before());
    Relation after = change.after();
    List<Attribute> columns = change.archivedColumns();
    List<Attribute> leaving = leaving(change);
    Reason reason = Reason.DROPPED_TABLE;
    if (after != null) {

      boolean dropsAny = leaving.stream().anyMatch(it -> after.numbered(it.number()) == null);
      reason = dropsAny ? Reason.DROPPED_COLUMN : Reason.RETYPED_COLUMN;
    }
    List<Entry> keepers = own.stream().filter(entry -> takesAway(entry, leaving)).toList();
    keepers = keepers.isEmpty() ? own : keepers;
    Cause cause = cause(reason, before, keepers.get(0));
    Relation copy = deposits.add(change.archive(), before, columns, leaving, cause);
    keepers.forEach(entry -> entry.noteArchive(copy.qualifiedName()));
  }

  /** The columns whose values a table loses while it stays. */
  private static List<Attribute> leaving(TableChange change) {
    Relation after = change.after();
    if (after == null) {
      return List.of();
    }
    List<Integer> staying = after.layout().columnIds();
    return change.archivedColumns().stream().filter(it -> !staying.contains(it.id())).toList();
  }

  private static boolean takesAway(Entry entry, List<Attribute> leaving) {
    Alteration what = entry.what();
    return (what.kind() == ChangeKind.DELETED_COLUMN || what.kind() == ChangeKind.RETYPED_COLUMN)
        && leaving.stream()
            .anyMatch(it -> Integer.valueOf(it.number()).equals(what.columnNumber()));
  }

  private Draft finish(List<TableChange> changes, List<Doubt> doubts) {
    for (ViewEffect effect : evolved.effects()) {
      String view = effect.view().qualifiedName();
      String word = EffectWords.word(effect, draft.catalog());
      entries.concerning(effect.causes()).forEach(entry -> entry.noteView(view, word));
      if (effect.view().suspension() != null
          && draft.catalog().relation(effect.view().id()) instanceof View last
          && last.isMaintained()) {
        Cause cause = cause(Reason.SUSPENDED_VIEW, last, entries.culprit(effect.causes()));
        deposits.add(newIds.getAsLong(), last, last.columns(), List.of(), cause);
      }
    }
    for (Consequence it : consequences) {
      entries.concerning(it.causes()).forEach(entry -> entry.noteView(it.relation(), it.effect()));
    }
    Catalog result =
        Questions.raise(draft.catalog(), deposits.catalog(), evolved, doubts, entries, time);
    List<SchemaChange> rows = entries.all().stream().map(it -> it.finished(time, result)).toList();
    return draft.with(result).writing(new Outcome(changes, evolved, consequences, rows));
  }

  /** Retention runs from now, however long ago the source made the change. */
  private static Cause cause(Reason reason, Relation origin, Entry entry) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
    return new Cause(reason, origin.qualifiedName(), entry.source(), entry.id(), now);
  }

  private static Relation tableOf(TableChange change) {
    return requireNonNull(change.after() == null ? change.before() : change.after());
  }
}
