package io.serai.modeling.search;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.sql.system.SessionFacts.Hit;
import java.util.ArrayList;
import java.util.List;

/** Searches the names and the comments of tables, views and their columns. */
final class CatalogSearch {
  private CatalogSearch() {}

  static List<Hit> run(Phrase phrase, Catalog catalog) {
    List<Hit> hits = new ArrayList<>();
    for (Relation relation : catalog.relations()) {
      if (Indexer.hasData(relation) || relation instanceof View) {
        if (phrase.isInName(relation.name())) {
          hits.add(new Hit(relation.qualifiedName(), null, 1, "name"));
        }
        for (Attribute column : relation.columns()) {
          if (phrase.isInName(column.name())) {
            hits.add(new Hit(relation.qualifiedName(), column.name(), 1, "name"));
          }
        }
      }
    }
    return hits;
  }
}
