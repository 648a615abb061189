package io.serai.modeling.vault;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.modeling.vault.Subject.Field;
import io.serai.sql.bind.BindSettings;
import io.serai.sql.bind.Binder;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Quoting;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generated columns that a source does not send. No satellite has them, so views compute them.
 */
final class Generated {
  private Generated() {}

  /**
   * Their SQL reads the subject's fields by name. One that cannot be computed from them is left
   * out.
   */
  static List<Field> of(Catalog catalog, Subject subject) {
    Relation source = subject.source();
    List<Field> fields = new ArrayList<>();
    if (source != null) {
      for (Attribute column : source.columns()) {
        Field field = column.isStored() ? null : computed(catalog, subject, source, column);
        if (field != null) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  private static @Nullable Field computed(
      Catalog catalog, Subject subject, Relation source, Attribute column) {
    String sql =
        column.type().holds(Kind.ENUM)
            ? "(" + column.generatedBy() + ")"
            : "CAST((" + column.generatedBy() + ") AS " + column.type() + ")";
    String trial =
        "SELECT %s FROM (SELECT %s FROM %s) AS r"
            .formatted(
                sql,
                subject.fields().stream().map(it -> Quoting.name(it.name())).collect(joining(", ")),
                Quoting.name(source.schema(), source.name()));
    try {
      Binder binder = new Binder(catalog, BindSettings.detached(ZoneOffset.UTC));
      return new Field(
          column.name(),
          binder.query(Parser.query(trial)).types().get(0),
          sql,
          "generated " + column.number());
    } catch (SeraiException uncomputable) {
      return null;
    }
  }
}
