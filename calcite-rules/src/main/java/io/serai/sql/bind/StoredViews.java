package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Written;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the text of views that are in the catalog. */
final class StoredViews {
  private StoredViews() {}

  static BoundQuery definition(Catalog catalog, View view) {
    Context context = detached(catalog, view, Spelling.none(catalog));
    return context.result(bind(context, view, 0));
  }

  /** A plain view's query, in the place of its name at the given position. */
  static Rows unfold(Context user, View view, int position) {
    return bind(user.forStored(Lifetime.STORED, view.zone()), view, position);
  }

  static Catalog respelled(Catalog before, Catalog after) {
    List<View> changed = new ArrayList<>();
    for (View view : after.views()) {
      if (before.relation(view.id()) instanceof View old
          && old.sql().equals(view.sql())
          && old.uses().stream()
              .anyMatch(id -> looksDifferent(before.relation(id), after.relation(id)))) {
        Spelling spelling = new Spelling(new Written<>(old, old.sql(), 1), after);
        bind(detached(before, old, spelling), old, 0);
        changed.add(view.withSql(spelling.text()));
      }
    }
    return changed.isEmpty() ? after : after.withRelations(changed);
  }

  private static boolean looksDifferent(@Nullable Relation old, @Nullable Relation now) {
    return old != null
        && now != null
        && !(old.schema().equals(now.schema())
            && old.name().equals(now.name())
            && old.columns().equals(now.columns()));
  }

  private static Context detached(Catalog catalog, View view, Spelling spelling) {
    return new Context(
        catalog,
        BindSettings.detached(view.zone()),
        Lifetime.ofView(view.materialized()),
        spelling);
  }

  private static Rows bind(Context context, View view, int position) {
    Rows rows;
    try {
      rows = QueryBinder.typed(context, Parser.query(view.sql()), Scope.NONE);
    } catch (SeraiException e) {
      // Its own position lies in a text that the user is not looking at.
      throw e.problem().detail() == null
          ? e.detail("This is in the definition of " + view.qualifiedName() + ".").at(position)
          : e.at(position);
    }
    if (!rows.types().equals(view.columns().stream().map(Attribute::type).toList())) {
      throw SqlState.INVALID_OBJECT_DEFINITION
          .error(
              "the query of %s \"%s\" no longer gives the columns that it was made with"
                  .formatted(view.kind(), view.qualifiedName()))
          .hint("Drop the view and create it again.")
          .at(position);
    }
    return new Rows(rows.node(), view.columns().stream().map(Attribute::name).toList());
  }
}
