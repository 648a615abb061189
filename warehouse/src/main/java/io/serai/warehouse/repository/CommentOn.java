package io.serai.warehouse.repository;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.DomainMap;
import io.serai.catalog.Index;
import io.serai.catalog.Referent;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.SubjectArea;
import io.serai.core.error.SqlState;
import io.serai.sql.bind.Binder;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.QualifiedName;
import io.serai.sql.syntax.RepositoryStatement.Comment;
import io.serai.sql.syntax.RepositoryStatement.Commented;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.sql.system.ConstraintTables;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** COMMENT ON. */
final class CommentOn implements Handler<Comment> {
  private static final String COMMAND = "COMMENT";

  /** The whole catalog is written at each change, and its comments with it. */
  private static final int MAX_LENGTH = 100_000;

  @Override
  public CommandTag run(Comment comment, Execution execution) {
    execution.requireWritable(COMMAND);
    String text = comment.text();
    if (text != null && text.length() > MAX_LENGTH) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error(
          "a comment can have at most " + MAX_LENGTH + " characters");
    }
    Name name = new Name(comment.name().name(), comment.name().position());
    if (comment.kind() == Commented.SUBJECT_AREA) {
      Register.AREAS.alter(name, it -> new SubjectArea(text, it.tables()), execution);
    } else if (comment.kind() == Commented.DOMAIN_MAP) {
      Register.MAPS.alter(
          name, it -> new DomainMap(text, it.from(), it.to(), it.pairs()), execution);
    } else {
      Referent referent = find(comment, execution.catalog(), execution.binder());
      execution
          .transaction()
          .defineAside(it -> it.withAnnotations(it.annotations().withComment(referent, text)));
    }
    return CommandTag.of(COMMAND);
  }

  static Attribute column(Relation relation, Name name) {
    Attribute column = relation.named(name.text());
    if (column == null) {
      throw SqlState.UNDEFINED_COLUMN.error(
          "column \"%s\" of relation \"%s\" does not exist".formatted(name, relation.name()));
    }
    return column;
  }

  private static Referent find(Comment comment, Catalog catalog, Binder binder) {
    String name = comment.name().name();
    return switch (comment.kind()) {
      case SCHEMA -> Referent.schema(catalog.requireSchema(name).name());
      case SOURCE -> Referent.schema(existing(catalog.source(name), comment).name());
      case VAULT -> Referent.schema(catalog.vaults().require(name).name());
      case SINK -> Referent.of(existing(catalog.sinks().named(name), comment));
      case PATHWAY -> Referent.of(existing(catalog.pathways().named(name), comment));
      case TYPE -> Referent.of(existing(binder.findEnum(comment.name()), comment));
      case INDEX -> index(comment.name(), binder);
      default -> within(binder.relation(comment.name()), comment, catalog);
    };
  }

  private static Referent index(QualifiedName name, Binder binder) {
    Index index = binder.findIndex(name);
    if (index == null) {
      throw Relations.notA(ObjectKind.INDEX, binder.relation(name));
    }
    return Referent.of(index);
  }

  private static Referent within(Relation relation, Comment comment, Catalog catalog) {
    if (relation instanceof RepositoryTable) {
      Relations.requireLocal(relation);
    }
    if (comment.kind() == Commented.COLUMN) {
      return Referent.of(relation, column(relation, requireNonNull(comment.part())));
    }
    if (comment.kind() == Commented.CONSTRAINT) {
      String name = requireNonNull(comment.part()).text();
      return ConstraintTables.of(relation, catalog).stream()
          .filter(it -> it.name().equals(name))
          .map(it -> Referent.of(relation, it))
          .findFirst()
          .orElseThrow(
              () ->
                  SqlState.UNDEFINED_OBJECT.error(
                      "constraint \"%s\" for table \"%s\" does not exist"
                          .formatted(name, relation.name())));
    }
    ObjectKind kind = ObjectKind.valueOf(comment.kind().name());
    if (kind != Relations.kindOf(relation)) {
      throw Relations.notA(kind, relation);
    }
    return Referent.of(relation);
  }

  private static <T> T existing(@Nullable T found, Comment comment) {
    if (found == null) {
      throw SqlState.UNDEFINED_OBJECT.error(
          "%s \"%s\" does not exist"
              .formatted(comment.kind().sql().toLowerCase(Locale.ROOT), comment.name()));
    }
    return found;
  }
}
