package io.serai.modeling.search;

import io.serai.sql.system.SessionFacts.Hit;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.KeywordSearch;
import io.serai.warehouse.statement.Statements;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers {@code search(text)}. */
public final class SearchFeature implements Feature {
  /** The index's folder, among the files of the writer's epoch. */
  public static final String FOLDER = "search";

  private static final Comparator<Hit> MOST_FIRST =
      Comparator.comparingLong(Hit::hits)
          .reversed()
          .thenComparing(Hit::table)
          .thenComparing(Hit::column, Comparator.nullsFirst(Comparator.naturalOrder()))
          .thenComparing(Hit::foundIn);

  private @Nullable SearchIndex running;

  @Override
  public void start(Engine engine, Statements statements) {
    SearchIndex index = new SearchIndex(engine);
    running = index;
    engine.onScrub(index::discard);
    engine.share(KeywordSearch.class, (text, execution) -> search(text, execution, index));
  }

  @Override
  public void stop() {
    if (running != null) {
      running.close();
    }
  }

  private static List<Hit> search(String text, Execution execution, SearchIndex index) {
    Phrase phrase = Phrase.of(text);
    if (phrase.words().isEmpty()) {
      return List.of();
    }
    execution.transaction().pin();
    List<Hit> hits = new ArrayList<>(new DataSearch(text, phrase, execution).run(index));
    hits.addAll(new CatalogSearch(phrase).run(execution.catalog()));
    hits.sort(MOST_FIRST);
    return hits;
  }
}
