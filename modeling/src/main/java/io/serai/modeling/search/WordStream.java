package io.serai.modeling.search;

import com.google.common.hash.Hashing;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/** Hands Lucene the words of one text after another. */
final class WordStream extends TokenStream {
  /** Lucene refuses very long terms, so a longer word goes by its digest. */
  private static final int LONGEST_TERM = 255;

  private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
  private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
  private final WordScanner scanner = new WordScanner();

  static String termOf(CharSequence word) {
    return word.length() <= LONGEST_TERM
        ? word.toString()
        : "#" + Hashing.sha256().hashUnencodedChars(word);
  }

  void start(String text) {
    scanner.start(text);
  }

  @Override
  public boolean incrementToken() {
    if (!scanner.advance()) {
      return false;
    }
    clearAttributes();
    if (scanner.word().length() <= LONGEST_TERM) {
      term.append(scanner.word());
    } else {
      term.append(termOf(scanner.word()));
    }
    step.setPositionIncrement(scanner.followsBreak() ? 2 : 1);
    return true;
  }
}
