package io.serai.routes.postgres;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.serai.core.remote.Keep;
import io.serai.core.source.SourceTable;
import io.serai.core.table.ChangeKind;
import io.serai.core.value.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Keeps the mirrors' definitions in step with the source's: one command at a time from the stream,
 * or all at once from a snapshot's catalog. Each change goes to the warehouse where it happened,
 * whether or not the table has to be read as well.
 */
final class Definitions {
  /** A table comes after those that it inherits excluded columns from. */
  private static final Comparator<TableShape> PARENTS_FIRST =
      Comparator.comparingInt(shape -> shape.lineage().size());

  private final Keep keep;
  private final Mirrors mirrors;
  private final Intake intake;
  private final Exclusions exclusions;

  /** By oid, the mirrors that the running command has rewritten, and whether with new values. */
  private final Map<Long, Boolean> rewritten = new HashMap<>();

  Definitions(Options options, Mirrors mirrors, Intake intake) {
    this.keep = options.keep();
    this.mirrors = mirrors;
    this.intake = intake;
    this.exclusions = new Exclusions(options.choice(), mirrors);
  }

  /** The table as the warehouse would have it, if it had this shape. */
  SourceTable tableOf(TableShape shape) {
    return shape.orRemarksOf(mirrors.get(shape.oid())).toTable(exclusions.memoOf(shape));
  }

  void follow(Signal.Stale missed) {
    mirrors.dependingOn(missed.relations()).forEach(mirror -> mirrors.markStale(mirror.oid()));
    if (missed.undescribed()) {
      missed.relations().forEach(oid -> skip(oid, missed.relations()));
    }
  }

  /** The command's description follows, and settles what this means. */
  void follow(Signal.Rewritten rewrite) {
    for (Mirror mirror : mirrors.dependingOn(Set.of(rewrite.relation()))) {
      rewritten.merge(mirror.oid(), rewrite.recomputed(), Boolean::logicalOr);
    }
  }

  void follow(Signal.Altered ddl) {
    if (!ddl.isCoherent()) {
      follow(new Signal.Stale(ddl.relations(), true));
      return;
    }
    intake.statement(ddl.statement());
    Set<Long> described = oids(ddl.tables());
    for (Mirror mirror : mirrors.dependingOn(ddl.relations())) {
      if (!ddl.knowsOf(mirror.memo().xid())) {
        // The description lacks a change that the mirror has already.
        described.remove(mirror.oid());
        mirror.remember(mirror.memo().withXid(ddl.xid()));
        skip(mirror.oid(), ddl.relations());
      } else if (!ddl.relations().contains(mirror.oid())) {
        loseParts(mirror, ddl);
      } else if (!described.contains(mirror.oid())) {
        lose(mirror, ddl);
      }
    }
    for (TableShape shape : ddl.tables().stream().sorted(PARENTS_FIRST).toList()) {
      if (!described.contains(shape.oid())) {
        continue;
      }
      Mirror mirror = mirrors.get(shape.oid());
      if (!shape.partial()) {
        follow(shape.orRemarksOf(mirror), ddl);
      } else if (mirror != null && mirror.isReadable()) {
        follow(shape.completedBy(untouchedParts(mirror, ddl)).orRemarksOf(mirror), ddl);
      } else {
        skip(shape.oid(), ddl.relations());
      }
    }
  }

  /** A rewrite that no description has followed may have done anything. */
  void endTransaction() {
    if (!rewritten.isEmpty()) {
      rewritten.keySet().forEach(mirrors::markStale);
      rewritten.clear();
    }
  }

  /** Finds what the stream has not told, by comparing the mirrors with all the chosen tables. */
  void review(List<TableShape> shapes) {
    Set<Long> chosen = oids(shapes);
    mirrors.all().stream()
        .filter(it -> !chosen.contains(it.oid()))
        .toList()
        .forEach(it -> drop(it, false));
    for (TableShape shape : shapes.stream().sorted(PARENTS_FIRST).toList()) {
      Memo memo = exclusions.memoOf(shape);
      Mirror mirror = mirrors.get(shape.oid());
      SourceTable table = shape.orRemarksOf(mirror).toTable(memo);
      // A snapshot prints a formula with today's names, which only a read checks.
      if (mirror == null
          || !new Alteration(mirror, shape, memo).keepsRows(Set.of(), false)
          || !formulas(table).equals(formulas(mirror.table()))
          || !shape.membersNotReadyFor(keep, table.key()).isEmpty()) {
        mirrors.markUnread(shape.oid());
      }
      define(table, memo, Map.of());
    }
  }

  private void follow(TableShape shape, Signal.Altered ddl) {
    if (isNameTaken(shape)) {
      mirrors.markStale(shape.oid());
      return;
    }
    Mirror mirror = mirrors.get(shape.oid());
    Memo memo = exclusions.memoOf(shape);
    Boolean recomputed = rewritten.remove(shape.oid());
    boolean keepsRows = false;
    Map<Integer, Value> fill = Map.of();
    if (mirror != null) {
      Alteration change = new Alteration(mirror, shape, memo);
      boolean hasNewValues = Boolean.TRUE.equals(recomputed) || change.printsDifferently();
      keepsRows =
          !hasNewValues
              && change.keepsRows(Sets.union(ddl.empty(), ddl.emptyParts()), recomputed == null);
      fill = change.fill();
      if (hasNewValues && !change.retypesAny() && !ddl.isOfFirstRelease()) {
        intake.report(mirror.table(), ChangeKind.REWRITTEN_TABLE, "its values were written anew");
      }
    }
    if (mirror == null || !shape.toTable(memo).equals(mirror.table())) {
      memo = memo.withXid(ddl.xid());
    }
    // The first release told no nullability, foreign keys or fills. With no memo, a snapshot will.
    SourceTable table = ddl.isOfFirstRelease() ? shape.toTable(memo, "") : shape.toTable(memo);
    Mirror defined = define(table, memo, fill);
    if (!shape.isReadable()) {
      return;
    }
    if (!shape.membersNotReadyFor(keep, table.key()).isEmpty()
        || (!keepsRows && !ddl.empty().containsAll(shape.memberOids()))) {
      mirrors.markStale(shape.oid());
    } else if (!keepsRows) {
      // It is known to be empty, so there is nothing to read.
      intake.reloadEmpty(defined.id());
    }
  }

  /** Leaves it to a snapshot to find what a command on the relations did to a table. */
  private void skip(long table, Set<Long> relations) {
    mirrors.markStale(table);
    Mirror mirror = mirrors.get(table);
    if (mirror != null) {
      Exclusions.suspect(mirror, relations);
    }
  }

  /** Then the stream has missed what became of the other table, and a snapshot sorts both out. */
  private boolean isNameTaken(TableShape shape) {
    return mirrors.all().stream()
        .anyMatch(other -> other.oid() != shape.oid() && other.table().name().equals(shape.name()));
  }

  private Mirror define(SourceTable table, Memo memo, Map<Integer, Value> fill) {
    Mirror mirror = mirrors.get(Long.parseLong(table.localId()));
    if (mirror == null) {
      mirror = new Mirror(intake.define(table, fill), table, memo);
      mirrors.add(mirror);
      return mirror;
    }
    setMemo(mirror, memo);
    if (!table.equals(mirror.table())) {
      intake.define(table, fill);
      mirror.redefine(table);
    }
    return mirror;
  }

  /** The first release's triggers also left out a listed table that was renamed. */
  private void lose(Mirror mirror, Signal.Altered ddl) {
    if (ddl.isOfFirstRelease()) {
      mirrors.markStale(mirror.oid());
    } else {
      drop(mirror, ddl.dropped().contains(mirror.oid()));
    }
  }

  /** A part that was dropped or disinherited no longer leads the trigger to its table. */
  private void loseParts(Mirror mirror, Signal.Altered ddl) {
    setMemo(mirror, mirror.memo().withParts(untouchedParts(mirror, ddl)).withXid(ddl.xid()));
    mirrors.markStale(mirror.oid());
  }

  private static Map<Long, String> untouchedParts(Mirror mirror, Signal.Altered ddl) {
    return Maps.filterKeys(mirror.memo().parts(), part -> !ddl.relations().contains(part));
  }

  private void drop(Mirror mirror, boolean atSourceToo) {
    intake.drop(mirror.table());
    exclusions.depart(mirror, atSourceToo);
    mirrors.remove(mirror);
  }

  private void setMemo(Mirror mirror, Memo memo) {
    MapDifference<Long, String> parts = Maps.difference(mirror.memo().parts(), memo.parts());
    ChangeKind left = memo.partitioned() ? ChangeKind.DETACHED_PARTITION : ChangeKind.DELETED_HEIR;
    ChangeKind came = memo.partitioned() ? ChangeKind.ATTACHED_PARTITION : ChangeKind.ADDED_HEIR;
    parts.entriesOnlyOnLeft().values().forEach(name -> intake.report(mirror.table(), left, name));
    parts.entriesOnlyOnRight().values().forEach(name -> intake.report(mirror.table(), came, name));
    mirror.remember(memo);
  }

  private static List<String> formulas(SourceTable table) {
    return table.columns().stream()
        .map(SourceTable.Attribute::generatedBy)
        .filter(Objects::nonNull)
        .toList();
  }

  private static Set<Long> oids(List<TableShape> shapes) {
    return shapes.stream().map(TableShape::oid).collect(Collectors.toCollection(HashSet::new));
  }
}
