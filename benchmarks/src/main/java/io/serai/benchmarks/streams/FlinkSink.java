package io.serai.benchmarks.streams;

import io.serai.benchmarks.run.Contents;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.util.RowDataUtil;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Flink's blackhole sink, but for noting when its input ends and, if asked, keeping the rows. */
public final class FlinkSink implements DynamicTableSinkFactory {
  static final String NAME = "benchmark";

  @Override
  public String factoryIdentifier() {
    return NAME;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }

  @Override
  public DynamicTableSink createDynamicTableSink(DynamicTableFactory.Context context) {
    return new TableSink(context.getPhysicalRowDataType().getLogicalType().getChildren());
  }

  private record TableSink(List<LogicalType> types) implements DynamicTableSink {
    @Override
    public ChangelogMode getChangelogMode(ChangelogMode offered) {
      if (FlinkRun.current().contents() != null) {
        return ChangelogMode.all();
      }
      // As with the blackhole, a timed run is spared the old rows of updates.
      ChangelogMode.Builder wanted = ChangelogMode.newBuilder();
      offered.getContainedKinds().stream()
          .filter(kind -> kind != RowKind.UPDATE_BEFORE)
          .forEach(wanted::addContainedKind);
      return wanted.build();
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
      List<LogicalType> serializable = List.copyOf(types);
      return SinkV2Provider.of(task -> new Writer(FlinkRun.current(), serializable));
    }

    @Override
    public DynamicTableSink copy() {
      return this;
    }

    @Override
    public String asSummaryString() {
      return NAME;
    }
  }

  private record Writer(FlinkRun run, List<LogicalType> types) implements SinkWriter<RowData> {
    @Override
    public void write(RowData row, SinkWriter.Context context) {
      Contents contents = run.contents();
      if (contents != null) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
          cells.add(cell(row, i));
        }
        contents.add(cells, RowDataUtil.isAccumulateMsg(row) ? 1 : -1);
      }
    }

    @Override
    public void flush(boolean endOfInput) {
      run.endedAt().accumulate(System.nanoTime());
    }

    @Override
    public void close() {}

    private @Nullable Object cell(RowData row, int position) {
      LogicalType type = types.get(position);
      Object cell = RowData.createFieldGetter(type, position).getFieldOrNull(row);
      if (cell instanceof Integer days && type instanceof DateType) {
        return LocalDate.ofEpochDay(days);
      }
      if (cell instanceof TimestampData time) {
        return time.toLocalDateTime();
      }
      return cell instanceof DecimalData decimal ? decimal.toBigDecimal() : cell;
    }
  }
}
