package io.serai.routes.mysql;

import com.google.common.collect.Lists;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.source.Remarks;
import io.serai.core.source.SourceTable;
import io.serai.core.table.ForeignKey;
import io.serai.routes.feed.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table at the source, which is kept as its mirror's memo.
 *
 * @param fields in the order of a row event
 * @param key the ids of the fields of its primary key
 * @param hiddenFields those at the end of a row event that the catalog does not list
 * @param ancestors those whose changes reach it unlogged
 * @param obstacle why it cannot be mirrored, if so
 */
record Shape(
    String name,
    List<Field> fields,
    List<Integer> key,
    int hiddenFields,
    Storage storage,
    List<Reference> references,
    List<Ancestor> ancestors,
    @Nullable Obstacle obstacle,
    Past past,
    @Nullable String comment) {

  /** How its rows are kept. */
  enum Storage {
    TRANSACTIONAL,
    /** No snapshot holds it still. */
    PLAIN,
    /** Its row events tell of the history that it keeps, and not of its rows. */
    VERSIONED
  }

  /** Why a table cannot be mirrored, and what would mend that. */
  record Obstacle(SqlState state, String cause, String remedy) {}

  /**
   * What the catalog does not tell.
   *
   * @param lastId the greatest id that a field has had
   * @param names the table's earlier names that the option exclude_columns knows
   * @param inShadow by id, the fields' names in a schema-change tool's copy, where they differ
   */
  record Past(int lastId, List<String> names, Map<Integer, String> inShadow) {
    static final Past NONE = new Past(0, List.of(), Map.of());
  }

  static Shape unreadable(String name, Obstacle obstacle) {
    return new Shape(
        name,
        List.of(),
        List.of(),
        0,
        Storage.PLAIN,
        List.of(),
        List.of(),
        obstacle,
        Past.NONE,
        null);
  }

  Shape with(String newName, List<Field> newFields, List<Integer> newKey, Past newPast) {
    return new Shape(
        newName,
        newFields,
        newKey,
        hiddenFields,
        storage,
        references,
        ancestors,
        obstacle,
        newPast,
        comment);
  }

  Shape with(Obstacle found) {
    return new Shape(
        name, fields, key, hiddenFields, storage, references, ancestors, found, past, comment);
  }

  List<String> columnSpellings() {
    return fields.stream().map(Field::name).flatMap(Selection::spellings).toList();
  }

  /** The fields that the mirror has, in the order of its layout. */
  List<Field> mirrored() {
    return fields.stream().filter(field -> !field.excluded()).toList();
  }

  Optional<Field> field(int id) {
    return fields.stream().filter(field -> field.id() == id).findFirst();
  }

  /** The ids of these columns, unless the mirror lacks one. */
  Optional<List<Integer>> ids(List<String> names) {
    List<Integer> ids =
        names.stream()
            .flatMap(column -> mirrored().stream().filter(field -> field.answersTo(column)))
            .map(Field::id)
            .toList();
    return ids.size() == names.size() ? Optional.of(ids) : Optional.empty();
  }

  /** The mirror's key, which it has only with all of the source's. */
  List<Integer> mirroredKey() {
    return Lists.transform(mirrored(), Field::id).containsAll(key) ? key : List.of();
  }

  SourceTable toTable(String localId, List<ForeignKey> foreignKeys) {
    List<SourceTable.Attribute> columns =
        mirrored().stream()
            .map(
                field ->
                    new SourceTable.Attribute(
                        field.id(),
                        field.name(),
                        field.definition().type(),
                        field.definition().neverNull(),
                        null))
            .toList();
    Problem unreadable =
        obstacle == null
            ? null
            : obstacle
                .state()
                .error("table \"" + name + "\" cannot be mirrored: " + obstacle.cause())
                .hint(obstacle.remedy())
                .problem();
    Map<Integer, String> comments = new HashMap<>();
    fields.forEach(field -> comments.compute(field.id(), (id, none) -> field.comment()));
    return new SourceTable(
            localId, name, columns, mirroredKey(), foreignKeys, unreadable, Json.write(this))
        .withRemarks(new Remarks(comment, comments, List.of()));
  }
}
