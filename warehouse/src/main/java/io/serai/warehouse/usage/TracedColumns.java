package io.serai.warehouse.usage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.serai.catalog.Catalog;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.lineage.Tracer;
import io.serai.sql.lineage.Use;
import io.serai.sql.syntax.Redaction;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The columns that statements use, traced once for all that differ only in their constants. */
public final class TracedColumns {
  private static final Logger LOG = LoggerFactory.getLogger(TracedColumns.class);
  private static final int MOST_PATTERNS = 1000;

  private final Cache<Catalog, Cache<Pattern, Set<Use>>> known =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private record Pattern(String text, List<String> searchPath) {}

  /** Takes the text of the statement that the query is, or is part of; empty if there is none. */
  public Set<Use> of(BoundQuery query, String text, List<String> searchPath, Catalog catalog) {
    if (text.isEmpty() || text.length() > Redaction.LIMIT) {
      return trace(query);
    }
    return known
        .get(
            catalog,
            first ->
                Caffeine.newBuilder().maximumSize(MOST_PATTERNS).executor(Runnable::run).build())
        .get(new Pattern(Redaction.patternOf(text), searchPath), first -> trace(query));
  }

  /** A fault in tracing must not fail a statement, which has been planned and can run. */
  private static Set<Use> trace(BoundQuery query) {
    try {
      return Tracer.hits(query.root());
    } catch (RuntimeException | StackOverflowError fault) {
      LOG.warn("The columns of a statement could not be traced, and get no hits", fault);
      return Set.of();
    }
  }
}
