package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.Numerics;
import io.serai.maintenance.state.Records;
import java.math.BigDecimal;
import java.math.BigInteger;

/** {@code sum} of integers: a {@code numeric} or a {@code bigint}, as the plan asks. */
record IntegerSum(Argument argument, Tally tally) implements Sum {
  @Override
  public void add(Grouping groups, Batch rows) {
    Column values = argument.in(rows);
    if (!rows.isEmpty() && !values.hasNulls() && groups.addTo(tally, 0, values.words(), 0, rows)) {
      return;
    }
    for (int row = 0; row < rows.size(); row++) {
      if (!values.isNull(row)) {
        tally.add(groups.groupOfRow(row), 0, values.word(row), rows.weight(row));
      }
    }
  }

  @Override
  public void addStored(int group, Records rows, int row, long weight) {
    tally.add(group, 0, rows.word(row, argument.position()), weight);
  }

  @Override
  public void appendResult(int group, Column out) {
    boolean isNumeric = out.type().kind() == Kind.NUMERIC;
    if (tally.isEmpty(group)) {
      out.appendNull();
    } else if (tally.isSimple(group)) {
      long sum = tally.amount(group);
      out.append(isNumeric ? Numerics.of(sum, 0, out.heap()) : sum);
    } else {
      BigInteger sum = tally.totals(group).get(0).amount();
      if (!isNumeric && sum.bitLength() >= Long.SIZE) {
        throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("bigint out of range");
      }
      out.append(isNumeric ? Numerics.of(new BigDecimal(sum), out.heap()) : sum.longValue());
    }
  }
}
