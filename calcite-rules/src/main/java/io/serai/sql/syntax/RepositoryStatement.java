package io.serai.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements by which people add to the repository, and export it. */
public sealed interface RepositoryStatement extends Statement {
  /** What can have a comment. The first kinds are those of {@link ObjectKind}. */
  enum Commented {
    TABLE,
    VIEW,
    MATERIALIZED_VIEW,
    STARTABLE,
    INDEX,
    SCHEMA,
    SOURCE,
    SINK,
    VAULT,
    PATHWAY,
    COLUMN,
    CONSTRAINT,
    TYPE,
    SUBJECT_AREA,
    DOMAIN_MAP;

    public String sql() {
      return name().replace('_', ' ');
    }
  }

  /**
   * COMMENT ON.
   *
   * @param name for a column or a constraint, that of its table
   * @param part the column or the constraint
   */
  record Comment(Commented kind, QualifiedName name, @Nullable Name part, @Nullable String text)
      implements RepositoryStatement {}

  /** CREATE SUBJECT AREA. */
  record CreateArea(
      Name name, boolean ifNotExists, List<QualifiedName> tables, @Nullable String description)
      implements RepositoryStatement {}

  /** ALTER SUBJECT AREA … ADD or DROP. */
  record AlterArea(Name name, boolean adds, List<QualifiedName> tables)
      implements RepositoryStatement {}

  /** ALTER SUBJECT AREA … RENAME TO. */
  record RenameArea(Name name, Name newName) implements RepositoryStatement {}

  /** DROP SUBJECT AREA. */
  record DropAreas(List<Name> names, boolean ifExists) implements RepositoryStatement {}

  /** SHOW SUBJECT AREAS. */
  record ShowAreas() implements RepositoryStatement {}

  /** A column, named with its table. */
  record ColumnName(QualifiedName table, Name column) {}

  /** A row of CREATE DOMAIN MAP. */
  record CodePair(String from, @Nullable String to, @Nullable String resolution, int position) {}

  /** CREATE DOMAIN MAP. */
  record CreateMap(
      Name name,
      boolean orReplace,
      boolean ifNotExists,
      ColumnName from,
      ColumnName to,
      List<CodePair> pairs,
      @Nullable String description)
      implements RepositoryStatement {}

  /** ALTER DOMAIN MAP … RENAME TO. */
  record RenameMap(Name name, Name newName) implements RepositoryStatement {}

  /** DROP DOMAIN MAP. */
  record DropMaps(List<Name> names, boolean ifExists) implements RepositoryStatement {}

  /** SHOW DOMAIN MAPS. */
  record ShowMaps() implements RepositoryStatement {}

  /** SHOW OPENLINEAGE. */
  record ShowOpenLineage() implements RepositoryStatement {}
}
