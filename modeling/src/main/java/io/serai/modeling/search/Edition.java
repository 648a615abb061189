package io.serai.modeling.search;

import io.serai.storage.Snapshot;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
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
    Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
    try {
      Weight query =
          searcher.createWeight(
              searcher.rewrite(new PhraseQuery(ValueWriter.WORDS, terms)),
              ScoreMode.COMPLETE_NO_SCORES,
              1);
      for (LeafReaderContext segment : reader.leaves()) {
        Scorer matches = query.scorer(segment);
        if (matches != null) {
          addUp(matches.iterator(), segment.reader(), counts);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return counts;
  }

  @Override
  public void close() {
    try (snapshot) {
      reader.decRef();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deleted documents count too, since theirs are slots that no column has. */
  private static void addUp(
      DocIdSetIterator matches, LeafReader segment, Long2LongOpenHashMap counts)
      throws IOException {
    NumericDocValues slots = segment.getNumericDocValues(ValueWriter.SLOT);
    NumericDocValues weights = segment.getNumericDocValues(ValueWriter.WEIGHT);
    for (int doc = matches.nextDoc();
        doc != DocIdSetIterator.NO_MORE_DOCS;
        doc = matches.nextDoc()) {
      slots.advanceExact(doc);
      weights.advanceExact(doc);
      counts.addTo(slots.longValue(), weights.longValue());
    }
  }
}
