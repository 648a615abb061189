package io.serai.modeling.vault.propose;

import com.google.common.collect.Sets;
import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.core.type.Kind;
import io.serai.warehouse.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks in the rows for the fewest columns that identify them, first among those named like a key.
 * A sample finds them, and the whole table confirms them.
 */
record GuessedKey(KeyProbe probe) implements Rule {
  private static final int SAMPLE_ROWS = 10_000;
  private static final int MAX_COLUMNS = 12;
  private static final int MAX_KEY_COLUMNS = 4;
  private static final int MAX_FULL_READS = 8;
  private static final Pattern KEY_WORD =
      Pattern.compile(
          "(?i).*(^|[_ ])(no|nr|num|number|code|key|id|uuid|guid|ref|recid|sku|isbn|seq|line)|.*key|.*(?-i:Id|ID)");
  private static final Set<Kind> KEY_KINDS =
      Set.of(
          Kind.SMALLINT,
          Kind.INTEGER,
          Kind.BIGINT,
          Kind.CHAR,
          Kind.VARCHAR,
          Kind.TEXT,
          Kind.UUID,
          Kind.DATE,
          Kind.TIME,
          Kind.TIMESTAMP,
          Kind.TIMESTAMPTZ,
          Kind.ENUM);

  /** How much a column's name says for it, the most first. */
  private enum Promise {
    OWN_ID,
    LIKE_A_KEY,
    NONE
  }

  @Override
  public @Nullable Identity apply(Candidate candidate) {
    Relation table = candidate.table();
    List<Attribute> columns =
        candidate.columns().stream()
            .filter(table::isStarred)
            .filter(it -> KEY_KINDS.contains(it.type().kind()) || isNumberedLikeAKey(table, it))
            .sorted(Comparator.comparing(it -> promise(table, it)))
            .limit(MAX_COLUMNS)
            .toList();
    if (columns.isEmpty()) {
      return null;
    }
    List<Row> sample = probe.sample(table, columns, SAMPLE_ROWS);
    List<Attribute> key = sample.isEmpty() ? null : search(table, columns, sample);
    if (key != null) {
      return Identity.guess(
          key, "it has no declared key, and these columns are unique in its rows");
    }
    Attribute best = columns.get(0);
    return sample.isEmpty() && promise(table, best) == Promise.OWN_ID
        ? Identity.guess(
            List.of(best),
            "it has no declared key and no rows, and this column is named like a key")
        : null;
  }

  private @Nullable List<Attribute> search(
      Relation table, List<Attribute> columns, List<Row> sample) {
    int named = (int) columns.stream().filter(it -> promise(table, it) != Promise.NONE).count();
    return Stream.concat(subsets(named), subsets(columns.size()))
        .distinct()
        .filter(positions -> identifies(positions, sample))
        .limit(MAX_FULL_READS)
        .map(positions -> inTableOrder(table, positions.stream().map(columns::get).toList()))
        .filter(key -> sample.size() < SAMPLE_ROWS || probe.identifies(table, key))
        .findFirst()
        .orElse(null);
  }

  /** Of the first so many positions, the smallest first. */
  private static Stream<Set<Integer>> subsets(int count) {
    Set<Integer> all = new LinkedHashSet<>(IntStream.range(0, count).boxed().toList());
    List<Set<Integer>> subsets = new ArrayList<>();
    for (int size = 1; size <= Math.min(count, MAX_KEY_COLUMNS); size++) {
      subsets.addAll(Sets.combinations(all, size));
    }
    return subsets.stream();
  }

  private static boolean identifies(Set<Integer> positions, List<Row> sample) {
    Set<List<Object>> seen = new HashSet<>();
    for (Row row : sample) {
      List<Object> values = positions.stream().map(row::get).filter(Objects::nonNull).toList();
      if (values.size() < positions.size() || !seen.add(values)) {
        return false;
      }
    }
    return true;
  }

  private static List<Attribute> inTableOrder(Relation table, List<Attribute> key) {
    return table.columns().stream().filter(key::contains).toList();
  }

  /** Any other decimal is a measure, and unique only by chance. */
  private static boolean isNumberedLikeAKey(Relation table, Attribute column) {
    return column.type().kind() == Kind.NUMERIC && promise(table, column) != Promise.NONE;
  }

  private static Promise promise(Relation table, Attribute column) {
    String thing = Pattern.quote(table.name().replaceFirst("s$", ""));
    if (column.name().matches("(?i)id|uuid|recid|" + thing + "s?_?(id|key|no|number|code)")) {
      return Promise.OWN_ID;
    }
    return KEY_WORD.matcher(column.name()).matches() ? Promise.LIKE_A_KEY : Promise.NONE;
  }
}
