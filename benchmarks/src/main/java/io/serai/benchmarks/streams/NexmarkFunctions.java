package io.serai.benchmarks.streams;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.ScalarFunction;

/** The functions that Nexmark's queries give Flink, over its internal form of text. */
public final class NexmarkFunctions {
  private NexmarkFunctions() {}

  /** Stands for a lookup join that always hits its cache, and so keeps no bids. */
  public static final class SideValue extends ScalarFunction {
    private static final long serialVersionUID = 1L;
    private static final List<? extends StringData> VALUES =
        IntStream.range(0, Nexmark.SIDE_ROWS).mapToObj(key -> FlinkInput.utf8("" + key)).toList();

    @DataTypeHint(value = "STRING", bridgedTo = StringData.class)
    public StringData eval(long key) {
      return VALUES.get((int) key);
    }
  }

  /** How often the letter c occurs. */
  public static final class CountC extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public int eval(@DataTypeHint(value = "STRING", bridgedTo = StringData.class) StringData text) {
      int count = 0;
      for (byte letter : text.toBytes()) {
        count += letter == 'c' ? 1 : 0;
      }
      return count;
    }
  }
}
