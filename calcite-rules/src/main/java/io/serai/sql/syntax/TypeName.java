package io.serai.sql.syntax;

import java.util.List;

/**
 * A type as written. The standard's spellings are brought to PostgreSQL's own, so {@code double
 * precision} is {@code float8}.
 *
 * @param fields an interval's fields, such as {@code day to second}; otherwise empty
 */
public record TypeName(QualifiedName name, List<Integer> modifiers, String fields, boolean array) {

  public TypeName withoutFields() {
    return new TypeName(name, modifiers, "", array);
  }
}
