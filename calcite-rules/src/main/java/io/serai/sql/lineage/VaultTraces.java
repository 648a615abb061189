package io.serai.sql.lineage;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Blueprint.Feed;
import java.util.List;

/** Traces the tables of a Data Vault, which have no SQL, by the model. */
public final class VaultTraces {
  private VaultTraces() {}

  public static Trace of(VaultTable table, List<Feed> feeds) {
    return Trace.EMPTY
        .withColumns(table.columns().stream().map(it -> flow(it, feeds)).toList())
        .restricted(
            feeds.stream()
                .map(it -> new Use(it.source().id(), Use.ROWS, Role.VALUE, true))
                .toList());
  }

  private static Flow flow(Attribute column, List<Feed> feeds) {
    List<Flow> flows =
        feeds.stream()
            .filter(it -> it.column().id() == column.id())
            .map(VaultTraces::flow)
            .toList();
    return flows.isEmpty()
        ? Flow.computed(List.of(), () -> unfed(column))
        : Flow.merged(flows, "UNION");
  }

  private static Flow flow(Feed feed) {
    String columns =
        feed.inputs().stream()
            .map(it -> feed.source().name() + "." + it.name())
            .collect(joining(", "));
    return Flow.computed(
        feed.inputs().stream()
            .map(it -> new Use(feed.source().id(), it.id(), Role.VALUE, true))
            .toList(),
        () ->
            switch (feed.rule()) {
              case COPY -> columns;
              case HASH_KEY -> "hash_key(" + columns + ")";
              case HASHDIFF -> "hashdiff(" + columns + ")";
            });
  }

  private static String unfed(Attribute column) {
    return switch (column.id()) {
      case VaultTable.LOAD_TS -> "the time of the transaction";
      case VaultTable.RECORD_SOURCE -> "the name of the source table";
      case VaultTable.IS_DELETED -> "whether the row went";
      default -> "no longer loaded";
    };
  }
}
