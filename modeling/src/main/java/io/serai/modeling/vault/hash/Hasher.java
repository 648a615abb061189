package io.serai.modeling.vault.hash;

import io.serai.catalog.vault.Hashing;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Ascii;
import io.serai.core.value.Ordering;
import io.serai.core.value.TextFormat;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** Hashes keys and hashdiffs, a column of them at a time. An instance serves one thread. */
public final class Hasher {
  private static final Set<Kind> DISTINCT_WHEN_SPELLED =
      EnumSet.of(
          Kind.BOOLEAN,
          Kind.SMALLINT,
          Kind.INTEGER,
          Kind.BIGINT,
          Kind.NUMERIC,
          Kind.BYTEA,
          Kind.DATE,
          Kind.TIME,
          Kind.TIMESTAMP,
          Kind.TIMESTAMPTZ,
          Kind.UUID);

  private final Hashing hashing;
  private final Digest digest;
  private final Heap text = new Heap();

  public Hasher(Hashing hashing) {
    this.hashing = hashing;
    this.digest = new Digest(hashing.algorithm());
  }

  /** Whether two different keys of these types can be spelled alike, as 'a' and 'A ' are. */
  public static boolean mayCollide(List<Type> key) {
    return !key.stream().map(Type::kind).allMatch(DISTINCT_WHEN_SPELLED::contains);
  }

  /** A satellite's attributes in the order in which its hashdiff takes them. */
  public static <T> List<T> inHashdiffOrder(
      Hashing hashing, List<T> attributes, Function<T, String> name) {
    if (hashing.convention() == Hashing.Convention.DATAVAULT4DBT) {
      return attributes;
    }
    return attributes.stream()
        .sorted(Comparator.comparing(it -> name.apply(it).toLowerCase(Locale.ROOT)))
        .toList();
  }

  /** Appends what PostgreSQL's cast to text gives for a value that is not NULL. */
  public static void castToText(Column column, int row, TextFormat format, Heap out) {
    long word = column.word(row);
    int start = out.size();
    switch (column.type().kind()) {
      case BOOLEAN -> Spelling.append(word != 0 ? "true" : "false", out);
      case CHAR -> {
        format.print(word, column.heap(), out);
        out.truncate(start + Ordering.unpaddedLength(word, column.heap()));
      }
      default -> format.print(word, column.heap(), out);
    }
  }

  public Column keys(Column[] key, int count) {
    return hash(Rules.forKeys(hashing), key, count);
  }

  /** Takes the attributes {@linkplain #inHashdiffOrder in their order}. */
  public Column hashdiffs(Column[] attributes, int count) {
    return hash(Rules.forHashdiffs(hashing), attributes, count);
  }

  /**
   * Salts that differ for any two rows: {@code ||salt}, and for each exact value {@code
   * ||<text>:<length in bytes>}, or {@code ||} for a NULL.
   */
  public static Column salts(Column[] values, int count) {
    TextFormat[] formats = Spelling.formatsOf(values);
    Column salts = new Column(Type.TEXT, count);
    Heap out = salts.heap();
    for (int row = 0; row < count; row++) {
      int offset = out.size();
      Spelling.append("||salt", out);
      for (int i = 0; i < values.length; i++) {
        Spelling.append(Rules.SEPARATOR, out);
        if (!values[i].isNull(row)) {
          int start = out.size();
          formats[i].print(values[i].word(row), values[i].heap(), out);
          int length = out.size() - start;
          Spelling.append(":", out);
          Ascii.appendMagnitude(out, length, 1);
        }
      }
      salts.append(Words.finish(out, offset));
    }
    return salts;
  }

  /** The digest of each hash and its salt. No key is spelled so, since keys are in upper case. */
  public Column salted(Column hashes, Column salts) {
    Column salted = newColumn(hashes.size());
    for (int row = 0; row < hashes.size(); row++) {
      text.truncate(0);
      Words.append(hashes.word(row), hashes.heap(), text);
      Words.append(salts.word(row), salts.heap(), text);
      digest.append(text, salted);
    }
    return salted;
  }

  private Column hash(Rules rules, Column[] columns, int count) {
    Spelling spelling = new Spelling(rules, columns);
    Column hashes = newColumn(count);
    for (int row = 0; row < count; row++) {
      if (row > 0 && repeats(columns, row)) {
        hashes.append(hashes.word(row - 1));
        continue;
      }
      text.truncate(0);
      if (spelling.write(row, text) || !rules.zeroIfAllNull()) {
        digest.append(text, hashes);
      } else {
        digest.appendZero(hashes);
      }
    }
    return hashes;
  }

  /** The lines of one order lie together, and so do most children of a parent. */
  private static boolean repeats(Column[] columns, int row) {
    for (Column column : columns) {
      if (!column.same(row, column, row - 1)) {
        return false;
      }
    }
    return true;
  }

  private Column newColumn(int count) {
    Column hashes = new Column(Type.TEXT, count);
    hashes.heap().truncate(hashes.heap().allocate(count * digest.length()));
    return hashes;
  }
}
