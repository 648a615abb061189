package io.serai.modeling.search;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.sql.system.SessionFacts.Hit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One search of the names and the comments of tables, views and their columns. */
final class CatalogSearch {
  private final Phrase phrase;
  private final List<Hit> hits = new ArrayList<>();

  CatalogSearch(Phrase phrase) {
    this.phrase = phrase;
  }

  List<Hit> run(Catalog catalog) {
    for (Relation relation : catalog.relations()) {
      if (Indexer.hasData(relation) || relation instanceof View) {
        look(relation, null, catalog.annotations().comment(relation));
        for (Attribute column : relation.columns()) {
          look(relation, column.name(), catalog.annotations().comment(relation, column));
        }
      }
    }
    return hits;
  }

  private void look(Relation relation, @Nullable String column, @Nullable String comment) {
    if (phrase.isInName(column == null ? relation.name() : column)) {
      hits.add(new Hit(relation.qualifiedName(), column, 1, "name"));
    }
    if (comment != null && phrase.isIn(comment)) {
      hits.add(new Hit(relation.qualifiedName(), column, 1, "comment"));
    }
  }
}
