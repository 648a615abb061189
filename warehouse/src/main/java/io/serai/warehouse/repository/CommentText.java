package io.serai.warehouse.repository;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Constraint;
import io.serai.catalog.Referent;
import io.serai.catalog.Relation;
import io.serai.sql.syntax.Quoting;
import io.serai.sql.system.ConstraintTables;
import io.serai.warehouse.schema.Relations;

/** The statements that follow a SHOW CREATE, to give an object its comments again. */
public final class CommentText {
  private CommentText() {}

  /** Empty unless a person has made a comment. Takes the object as COMMENT ON names it. */
  public static String of(String object, Referent referent, Catalog catalog) {
    String text = catalog.annotations().comments().get(referent);
    return text == null ? "" : ";\nCOMMENT ON " + object + " IS " + Quoting.string(text);
  }

  /** With those of its columns and constraints. */
  public static String of(Relation relation, Catalog catalog) {
    String name = Quoting.name(relation.schema(), relation.name());
    StringBuilder all =
        new StringBuilder(
            of(Relations.kindOf(relation).sql() + " " + name, Referent.of(relation), catalog));
    for (Attribute column : relation.columns()) {
      String object = "COLUMN " + name + "." + Quoting.name(column.name());
      all.append(of(object, Referent.of(relation, column), catalog));
    }
    for (Constraint constraint : ConstraintTables.of(relation, catalog)) {
      String object = "CONSTRAINT " + Quoting.name(constraint.name()) + " ON " + name;
      all.append(of(object, Referent.of(relation, constraint), catalog));
    }
    return all.toString();
  }
}
