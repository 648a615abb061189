package io.serai.modeling.search;

import io.serai.catalog.Attribute;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.table.Selection;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts the rows in which one column has what is sought, by looking at each. */
final class Probe {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9]\\d*");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final Attribute column;
  private final @Nullable Value identifier;
  private final Test test;
  private long hits;

  private interface Test {
    boolean passes(Column values, int row);
  }

  private Probe(Attribute column, @Nullable Value identifier, Test test) {
    this.column = column;
    this.identifier = identifier;
    this.test = test;
  }

  /** Null if no value of the column can match. */
  static @Nullable Probe of(Attribute column, String text, Phrase phrase) {
    if (Prose.isIn(column.type())) {
      Prose prose = new Prose(column.type());
      return new Probe(column, null, (values, row) -> phrase.isIn(prose.of(values, row)));
    }
    Value id = asIdentifier(text.strip(), column.type());
    if (id == null) {
      return null;
    }
    return new Probe(
        column,
        id,
        (values, row) ->
            values.isVariableWidth()
                ? Words.same(values.word(row), values.heap(), id.word(), id.heap())
                : values.word(row) == id.word());
  }

  Attribute column() {
    return column;
  }

  long hits() {
    return hits;
  }

  void add(long rows) {
    hits += rows;
  }

  /** Its column, with bounds that let a table skip most chunks for an identifier. */
  Selection selection() {
    return new Selection(
        List.of(column.id()),
        identifier == null
            ? List.of()
            : List.of(new Selection.Bound(column.id(), identifier, identifier)));
  }

  /** The sum of the weights of the rows that match. */
  long count(Batch rows, int position) {
    Column values = rows.column(position);
    long sum = 0;
    for (int row = 0; row < rows.size(); row++) {
      if (!values.isNull(row) && test.passes(values, row)) {
        sum += rows.weight(row);
      }
    }
    return sum;
  }

  /** The whole number or the UUID that a type prints as this text, if it has one. */
  private static @Nullable Value asIdentifier(String text, Type type) {
    boolean isWhole =
        type.kind().isInteger()
            || (type.kind() == Kind.NUMERIC
                && type.precision() != Type.UNLIMITED
                && type.scale() == 0);
    if (!(isWhole
        ? WHOLE_NUMBER.matcher(text).matches()
        : type.kind() == Kind.UUID && UUID.matcher(text).matches())) {
      return null;
    }
    try {
      return TextFormat.of(type, ZoneOffset.UTC).parse(text);
    } catch (SeraiException outOfRange) {
      return null;
    }
  }
}
