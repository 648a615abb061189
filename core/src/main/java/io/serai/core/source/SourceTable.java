package io.serai.core.source;

import io.serai.core.error.Problem;
import io.serai.core.table.ForeignKey;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table as its source describes it.
 *
 * @param localId what identifies the table at the source through renames
 * @param key the local ids of the columns by which the source names a changed row, which are never
 *     NULL; may be empty
 * @param unreadable why the table cannot be mirrored, which every read of it reports
 * @param memo what the connector must remember of the table, in its own terms; may be empty
 * @param declaration what a person has said of it, if it was made here
 */
public record SourceTable(
    String localId,
    String name,
    List<Attribute> columns,
    List<Integer> key,
    List<ForeignKey> foreignKeys,
    @Nullable Problem unreadable,
    String memo,
    @Nullable Declaration declaration,
    Remarks remarks) {
  /** One of which its source remarks nothing. */
  public SourceTable(
      String localId,
      String name,
      List<Attribute> columns,
      List<Integer> key,
      List<ForeignKey> foreignKeys,
      @Nullable Problem unreadable,
      String memo,
      @Nullable Declaration declaration) {
    this(localId, name, columns, key, foreignKeys, unreadable, memo, declaration, Remarks.NONE);
  }

  /** One that its source defines. */
  public SourceTable(
      String localId,
      String name,
      List<Attribute> columns,
      List<Integer> key,
      List<ForeignKey> foreignKeys,
      @Nullable Problem unreadable,
      String memo) {
    this(localId, name, columns, key, foreignKeys, unreadable, memo, null);
  }

  /** One that refers to no other. */
  public SourceTable(
      String localId,
      String name,
      List<Attribute> columns,
      List<Integer> key,
      @Nullable Problem unreadable) {
    this(localId, name, columns, key, List.of(), unreadable, "");
  }

  /**
   * A column.
   *
   * @param localId what identifies it through renames and retypes: from 1 to 9,999, and never used
   *     again in its table
   * @param notNull what the source declares; no plan relies on it
   * @param generatedBy SQL over the table's other columns, if the source does not send the values
   */
  public record Attribute(
      int localId, String name, Type type, boolean notNull, @Nullable String generatedBy) {
    /** One that takes NULL. */
    public Attribute(int localId, String name, Type type, @Nullable String generatedBy) {
      this(localId, name, type, false, generatedBy);
    }
  }

  public SourceTable withColumns(List<Attribute> others) {
    return new SourceTable(
        localId, name, others, key, foreignKeys, unreadable, memo, declaration, remarks);
  }

  public SourceTable withName(String other) {
    return new SourceTable(
        localId, other, columns, key, foreignKeys, unreadable, memo, declaration, remarks);
  }

  public SourceTable withDeclaration(Declaration other) {
    return new SourceTable(
        localId, name, columns, key, foreignKeys, unreadable, memo, other, remarks);
  }

  public SourceTable withKey(List<Integer> other) {
    return new SourceTable(
        localId, name, columns, other, foreignKeys, unreadable, memo, declaration, remarks);
  }

  public SourceTable withRemarks(Remarks others) {
    List<Integer> shown = columns.stream().map(Attribute::localId).toList();
    return new SourceTable(
        localId,
        name,
        columns,
        key,
        foreignKeys,
        unreadable,
        memo,
        declaration,
        others.about(shown));
  }

  public SourceTable withMemo(String other) {
    return new SourceTable(
        localId, name, columns, key, foreignKeys, unreadable, other, declaration, remarks);
  }

  /** A table that was not declared is left as it is. */
  public SourceTable mapDeclaration(UnaryOperator<Declaration> change) {
    return declaration == null
        ? this
        : new SourceTable(
            localId,
            name,
            columns,
            key,
            foreignKeys,
            unreadable,
            memo,
            change.apply(declaration),
            remarks);
  }

  /** Whether a connector has made it, for what repeats within the records of a declared table. */
  public boolean isChild() {
    return declaration != null && localId.contains("/");
  }

  /** Whether it is the declared table with this local id, or a child of that. */
  public boolean isPartOf(String declared) {
    return localId.equals(declared) || localId.startsWith(declared + "/");
  }

  /** The column that takes a field of the input. A renamed one goes on taking its old field. */
  public @Nullable Attribute columnFor(String field) {
    Integer former = declaration == null ? null : declaration.formerNames().get(field);
    return columns.stream()
        .filter(it -> former == null ? it.name().equals(field) : it.localId() == former)
        .findFirst()
        .orElse(null);
  }

  /** Whether a person has dropped the column that took a field of the input. */
  public boolean ignores(String field) {
    return declaration != null
        && declaration.formerNames().containsKey(field)
        && columnFor(field) == null;
  }

  /** The local id for a new column of a declared table, other than one of the connector's own. */
  public int nextLocalId() {
    return 1
        + columns.stream()
            .mapToInt(Attribute::localId)
            .filter(id -> id < Declaration.FIRST_OWN_COLUMN)
            .reduce(declaration == null ? 0 : declaration.lastColumn(), Math::max);
  }

  /** The layout of this table's edits: the columns that the source sends. */
  public Layout layout() {
    List<Attribute> sent = columns.stream().filter(column -> column.generatedBy() == null).toList();
    return new Layout(
        sent.stream().map(Attribute::localId).toList(),
        sent.stream().map(Attribute::type).toList(),
        key);
  }
}
