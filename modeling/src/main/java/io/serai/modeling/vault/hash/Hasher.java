package io.serai.modeling.vault.hash;

import io.serai.catalog.vault.Hashing;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Ascii;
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

  public Column keys(Column[] key, int count) {
    return hash(Rules.forKeys(hashing), key, count);
  }

  /** Takes the attributes {@linkplain #inHashdiffOrder in their order}. */
  public Column hashdiffs(Column[] attributes, int count) {
    return hash(Rules.forHashdiffs(hashing), attributes, count);
  }

  /**
   * Other hashes for keys whose own are taken: those of {@code <hash>||salt}, followed for each
   * exact value by {@code ||<text>:<length in bytes>}, or by {@code ||} for a NULL. No key is
   * spelled so, because keys are in upper case.
   */
  public Column salted(Column hashes, Column[] salt, int count) {
    TextFormat[] formats = Spelling.formatsOf(salt);
    Column salted = newColumn(count);
    for (int row = 0; row < count; row++) {
      text.truncate(0);
      Words.append(hashes.word(row), hashes.heap(), text);
      Spelling.append("||salt", text);
      for (int i = 0; i < salt.length; i++) {
        Spelling.append(Rules.SEPARATOR, text);
        if (!salt[i].isNull(row)) {
          int start = text.size();
          formats[i].print(salt[i].word(row), salt[i].heap(), text);
          int length = text.size() - start;
          Spelling.append(":", text);
          Ascii.appendMagnitude(text, length, 1);
        }
      }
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
