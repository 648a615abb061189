package io.serai.warehouse.keep;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.catalog.Index;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.Source;
import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.warehouse.statement.Execution;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a user what it costs that a source is not copied. */
public final class KeepNotices {
  private KeepNotices() {}

  /** For a view that is being made or replaced. Tables that other views use have paid already. */
  public static void ofView(View view, Execution execution) {
    Set<Long> watched = execution.engine().maintainer().wanted().keySet();
    ofOldValues(
        Unkept.behind(view, execution.catalog()).stream().filter(it -> !watched.contains(it.id())),
        execution);
  }

  /** For a source that was copied in one catalog, and is not in the next. */
  public static void ofLostCopy(Source source, Catalog before, Catalog after, Execution execution) {
    for (Index index : before.indexes()) {
      if (before.relation(index.relation()) instanceof MirroredTable table
          && table.source() == source.id()) {
        execution.notice(
            "dropped index %s, since the rows of %s are no longer stored"
                .formatted(index.name(), table.qualifiedName()));
      }
    }
    ofOldValues(
        after.tablesOf(source).stream()
            .filter(it -> after.dependents(List.of(it)).stream().anyMatch(View::isMaintained)),
        execution);
    if (after.relations().stream().anyMatch(it -> isArchiveOf(source, it))) {
      execution.notice(
          SqlState.SUCCESSFUL_COMPLETION
              .error("the archive still holds rows from source \"" + source.name() + "\"")
              .hint("SHOW ARCHIVE lists them, and PURGE removes them.")
              .problem());
    }
  }

  private static boolean isArchiveOf(Source source, Relation relation) {
    return relation instanceof ArchivedTable table
        && Objects.equals(table.cause().source(), source.id());
  }

  private static void ofOldValues(Stream<MirroredTable> tables, Execution execution) {
    String names = tables.map(Relation::qualifiedName).sorted().collect(joining(", "));
    if (!names.isEmpty()) {
      execution.notice(
          SqlState.SUCCESSFUL_COMPLETION
              .error("Serai sets REPLICA IDENTITY FULL on " + names)
              .detail(
                  "Each UPDATE and DELETE there then writes the whole old row to the source's WAL."
                      + " Setting it locks each table for a moment. It is put back once no view"
                      + " needs it.")
              .problem());
    }
  }
}
