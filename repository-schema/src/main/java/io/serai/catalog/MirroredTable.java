package io.serai.catalog;

import io.serai.core.error.Problem;
import io.serai.core.source.SourceTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The warehouse's copy of a source's table, in the schema that bears the source's name.
 *
 * @param source the source's id
 * @param localId what identifies the table at the source
 * @param unreadable why it cannot be mirrored, which every read of it must report
 * @param loaded whether its first load has committed; until then a read must wait
 */
public record MirroredTable(
    long id,
    String schema,
    String name,
    List<Attribute> columns,
    List<Integer> key,
    long source,
    String localId,
    @Nullable Problem unreadable,
    boolean loaded)
    implements Relation {

  public MirroredTable {
    columns = List.copyOf(columns);
    key = List.copyOf(key);
  }

  /** A mirror of the table as its source describes it, whose column ids are the source's own. */
  public static MirroredTable of(long id, Source source, SourceTable table, boolean loaded) {
    List<Attribute> columns =
        table.columns().stream()
            .map(c -> new Attribute(c.localId(), c.name(), c.type(), false, null, c.generatedBy()))
            .toList();
    return new MirroredTable(
        id,
        source.name(),
        table.name(),
        columns,
        table.key(),
        source.id(),
        table.localId(),
        table.unreadable(),
        loaded);
  }

  /** The description that this was made from. */
  public SourceTable table() {
    List<SourceTable.Attribute> described =
        columns.stream()
            .map(c -> new SourceTable.Attribute(c.id(), c.name(), c.type(), c.generatedBy()))
            .toList();
    return new SourceTable(localId, name, described, key, unreadable);
  }

  @Override
  public String kind() {
    return "table";
  }

  @Override
  public MirroredTable withName(String newSchema, String newName) {
    return new MirroredTable(
        id, newSchema, newName, columns, key, source, localId, unreadable, loaded);
  }

  public MirroredTable asLoaded() {
    return new MirroredTable(id, schema, name, columns, key, source, localId, unreadable, true);
  }
}
