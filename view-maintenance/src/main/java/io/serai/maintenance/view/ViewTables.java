package io.serai.maintenance.view;

import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.storage.Contents;
import java.util.List;
import java.util.Objects;

/** A view's rows are a derived table with the view's id, laid out as a {@link Layout#bag}. */
public final class ViewTables {
  private ViewTables() {}

  public static List<Type> types(Contents contents, long view) {
    return Objects.requireNonNull(contents.table(view)).layout().types();
  }

  public static Selection allColumns(List<Type> types) {
    return Selection.of(Layout.bag(types).columnIds());
  }
}
