package io.serai.modeling.search;

import io.serai.storage.Snapshot;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;

/**
 * The index as of one snapshot. It pins both until it is closed.
 *
 * @param slots by column, the number that its documents carry
 */
record Edition(Snapshot snapshot, DirectoryReader reader, Map<ColumnKey, Long> slots)
    implements AutoCloseable {
  Edition retain() {
    reader.incRef();
    return new Edition(snapshot.retain(), reader, slots);
  }

  /** By slot, the rows with a phrase in them. Slots that have none may be missing. */
  Map<Long, Long> count(Phrase phrase) {
    IndexSearcher searcher = new IndexSearcher(reader);
    searcher.setQueryCache(null);
    String[] terms = phrase.words().stream().map(WordStream::termOf).toArray(String[]::new);
    try {
      Weight query =
          searcher.createWeight(
              searcher.rewrite(new PhraseQuery(ValueWriter.WORDS, terms)),
              ScoreMode.COMPLETE_NO_SCORES,
              1);
      return reader.leaves().parallelStream()
          .flatMap(segment -> count(query, segment).entrySet().stream())
          .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try (snapshot) {
      reader.decRef();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<Long, Long> count(Weight query, LeafReaderContext segment) {
    Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
    try {
      Scorer matches = query.scorer(segment);
      if (matches != null) {
        addUp(matches.iterator(), segment.reader(), counts);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return counts;
  }

  /** Deleted documents count too, since theirs are slots that no column has. */
  private static void addUp(
      DocIdSetIterator matches, LeafReader segment, Long2LongOpenHashMap counts)
      throws IOException {
    NumericDocValues slots = segment.getNumericDocValues(ValueWriter.SLOT);
    NumericDocValues weights = segment.getNumericDocValues(ValueWriter.WEIGHT);
    long slot = 0;
    long sum = 0;
    for (int doc = matches.nextDoc();
        doc != DocIdSetIterator.NO_MORE_DOCS;
        doc = matches.nextDoc()) {
      slots.advanceExact(doc);
      weights.advanceExact(doc);
      if (slots.longValue() != slot) {
        counts.addTo(slot, sum);
        slot = slots.longValue();
        sum = 0;
      }
      sum += weights.longValue();
    }
    counts.addTo(slot, sum);
  }
}
