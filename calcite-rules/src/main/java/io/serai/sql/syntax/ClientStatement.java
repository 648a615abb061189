package io.serai.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements by which a client moves rows in a stream, or keeps a statement for later. */
public sealed interface ClientStatement extends Statement {
  /**
   * One option of COPY or SUBSCRIBE. No name occurs twice in a list.
   *
   * @param value null if there is none, or it is a list; {@code *} for a star
   * @param columns the names of a list in parentheses
   */
  record Flag(Name name, @Nullable String value, List<Name> columns) {}

  /** COPY … FROM STDIN. */
  record CopyFrom(QualifiedName table, List<Name> columns, List<Flag> options)
      implements ClientStatement {}

  /** COPY of a relation TO STDOUT. */
  record CopyTableTo(QualifiedName table, List<Name> columns, List<Flag> options)
      implements ClientStatement {}

  /** COPY of a {@link Query} or a {@link Subscribe} TO STDOUT. */
  record CopyRowsTo(Statement rows, List<Flag> options) implements ClientStatement {}

  /** SUBSCRIBE. */
  record Subscribe(QualifiedName view, @Nullable Expression after, List<Flag> options)
      implements ClientStatement {}

  /** DECLARE of a cursor for a {@link Query} or a {@link Subscribe}. */
  record Declare(Name cursor, boolean binary, boolean scroll, boolean hold, Written<Statement> rows)
      implements ClientStatement {}

  /** How a cursor is moved. */
  enum Motion {
    /** Over so many rows, backward if the count is negative. */
    STEPS,
    /** To one row, counted from the end if the count is negative. */
    ABSOLUTE,
    /** To one row, counted from the current one. */
    RELATIVE
  }

  /**
   * FETCH, or MOVE, which sends no rows.
   *
   * @param count {@link Long#MAX_VALUE} for ALL
   */
  record Fetch(Name cursor, Motion motion, long count, boolean move) implements ClientStatement {}

  /** CLOSE of one cursor, or of all if it is null. */
  record Close(@Nullable Name cursor) implements ClientStatement {}

  /** PREPARE. */
  record Prepare(Name name, List<TypeName> types, Written<Statement> statement)
      implements ClientStatement {}

  /** EXECUTE. */
  record Execute(Name name, List<Expression> arguments) implements ClientStatement {}
}
