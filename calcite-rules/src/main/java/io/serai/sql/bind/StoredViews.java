package io.serai.sql.bind;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Parser;
import java.util.function.Predicate;

/** Binds the text of views that are in the catalog. */
final class StoredViews {
  private StoredViews() {}

  static BoundQuery definition(Catalog catalog, View view, Predicate<View> unfolded) {
    if (view.suspension() != null) {
      throw view.suspension().toException();
    }
    Context context = seeingInputs(detached(catalog, view, Spelling.none()), view);
    context.unfold(unfolded);
    return context.result(bind(context, view, 0));
  }

  /** Binds a view's text for what that does to its spelling. */
  static void bindWith(Catalog catalog, View view, Spelling spelling) {
    bind(seeingInputs(detached(catalog, view, spelling), view), view, 0);
  }

  /** A view's query, in the place of its name at the given position. */
  static Rows unfold(Context user, View view, int position) {
    return bind(seeingInputs(user.forStored(Lifetime.STORED, view.zone()), view), view, position);
  }

  /** For a view's text, apart from any session. */
  static Context detached(Catalog catalog, View view, Spelling spelling) {
    return new Context(
        catalog,
        BindSettings.detached(view.zone()),
        Lifetime.ofView(view.materialized()),
        spelling);
  }

  private static Context seeingInputs(Context context, View view) {
    return context.seeing(
        Shapes.of(context.catalog(), view), Lineage.unrecorded(view.voidsWhatIsDropped()));
  }

  static Rows bind(Context context, View view, int position) {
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
