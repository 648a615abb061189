package io.serai.sql.bind;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.Source;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.source.SourceTable;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Written;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A catalog that a test adds to, and binds against. */
final class Definitions {
  static final Type MOOD = Type.enumeration("public.mood", List.of("sad", "glad"));

  Catalog catalog = Catalog.empty("test");

  static Problem failure(Runnable work) {
    return catchThrowableOfType(SeraiException.class, work::run).problem();
  }

  /** A table of integers in schema {@code public}. */
  Relation table(String name, String... columns) {
    List<Attribute> attributes =
        View.numbered(List.of(columns), Collections.nCopies(columns.length, Type.INTEGER));
    return add(new LocalTable(catalog.nextId(), "public", name, attributes, List.of()));
  }

  /** A table of the source {@code shop}. */
  Relation mirrored(String name, @Nullable Problem unreadable, SourceTable.Attribute... columns) {
    if (catalog.source("shop") == null) {
      catalog =
          catalog.withSource(
              new Source(
                  catalog.nextId(), "shop", "postgres", Map.of(), "", "", Source.Phase.ACTIVE));
    }
    SourceTable table = new SourceTable(name, name, List.of(columns), List.of(), unreadable);
    return add(MirroredTable.of(catalog.nextId(), catalog.source("shop"), table, true));
  }

  View view(String name, String query) {
    return view(catalog.nextId(), name, query, false);
  }

  View view(long id, String name, String query, boolean materialized) {
    BoundView bound =
        binder().view(new Written<>(Parser.query(query), query, 1), List.of(), materialized);
    List<Attribute> columns = View.numbered(bound.query().columnNames(), bound.query().types());
    List<Long> uses = List.copyOf(bound.query().named());
    return add(
        new View(
            id,
            "public",
            name,
            columns,
            materialized,
            bound.sql(),
            ZoneOffset.UTC,
            Map.of(),
            uses));
  }

  BoundQuery query(String sql) {
    return binder().query(Parser.query(sql));
  }

  Binder binder() {
    return binder(List.of(), null);
  }

  Binder binder(List<@Nullable Type> parameterTypes, @Nullable List<Value> parameters) {
    return new Binder(
        catalog,
        new BindSettings(
            List.of("absent", "public"),
            ZoneOffset.UTC,
            Instant.parse("2024-02-29T10:00:00Z"),
            "admin",
            name -> null,
            parameterTypes,
            parameters,
            false));
  }

  private <T extends Relation> T add(T relation) {
    catalog = catalog.withRelation(relation);
    return relation;
  }
}
