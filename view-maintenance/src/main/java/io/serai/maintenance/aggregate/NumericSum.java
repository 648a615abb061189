package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Numerics;
import io.serai.core.value.Numerics.Form;
import io.serai.maintenance.state.Records;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * {@code sum} of numerics, whose scale is the greatest among the values that are still there.
 *
 * <p>A unit is a scale and, for values too long for a word, which of their limbs. NaN and the
 * infinities are negative units, of which only the count matters.
 */
record NumericSum(Argument argument, Tally tally) implements Sum {
  private static final int SCALE_BITS = 14;
  private static final int LIMB_BITS = 56;
  private static final List<Form> FORMS = List.of(Form.values());

  @Override
  public void add(Grouping groups, Batch rows) {
    Column values = argument.in(rows);
    long[] words = values.words();
    if (!rows.isEmpty()
        && !values.hasNulls()
        && !Words.inHeap(words[0])
        && groups.addTo(tally, Numerics.scale(words[0]), words, Byte.SIZE, rows)) {
      return;
    }
    for (int row = 0; row < rows.size(); row++) {
      if (!values.isNull(row)) {
        add(groups.groupOfRow(row), words[row], values.heap(), rows.weight(row));
      }
    }
  }

  @Override
  public void addStored(int group, Records rows, int row, long weight) {
    add(group, rows.word(row, argument.position()), rows.heap(row), weight);
  }

  @Override
  public void appendResult(int group, Column out) {
    if (tally.isEmpty(group)) {
      out.appendNull();
    } else if (tally.isSimple(group) && tally.unit(group) >>> SCALE_BITS == 0) {
      out.append(Numerics.of(tally.amount(group), tally.unit(group), out.heap()));
    } else {
      out.append(sumOfTotals(group, out.heap()));
    }
  }

  private void add(int group, long word, Heap heap, long weight) {
    if (Words.inHeap(word)) {
      addWide(group, word, heap, weight);
    } else {
      tally.add(group, Numerics.scale(word), Numerics.unscaled(word), weight);
    }
  }

  private void addWide(int group, long word, Heap heap, long weight) {
    Form form = Numerics.form(word, heap);
    if (form != Form.FINITE) {
      tally.add(group, ~FORMS.indexOf(form), 0, weight);
      return;
    }
    BigDecimal value = Numerics.toBigDecimal(word, heap);
    BigInteger rest = value.unscaledValue().abs();
    int limb = 0;
    do {
      long amount = value.signum() * (rest.longValue() & (1L << LIMB_BITS) - 1);
      tally.add(group, limb++ << SCALE_BITS | value.scale(), amount, weight);
      rest = rest.shiftRight(LIMB_BITS);
    } while (rest.signum() != 0);
  }

  private long sumOfTotals(int group, Heap heap) {
    Set<Form> specials = EnumSet.noneOf(Form.class);
    BigDecimal sum = BigDecimal.ZERO;
    for (Tally.Total total : tally.totals(group)) {
      if (total.unit() < 0) {
        specials.add(FORMS.get(~total.unit()));
      } else {
        BigInteger unscaled = total.amount().shiftLeft(LIMB_BITS * (total.unit() >>> SCALE_BITS));
        sum = sum.add(new BigDecimal(unscaled, total.unit() & (1 << SCALE_BITS) - 1));
      }
    }
    if (specials.isEmpty()) {
      return Numerics.of(sum, heap);
    }
    return Numerics.of(specials.size() == 1 ? specials.iterator().next() : Form.NAN, heap);
  }
}
