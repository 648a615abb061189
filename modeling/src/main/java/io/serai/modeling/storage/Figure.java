package io.serai.modeling.storage;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.repository.Ledger;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.JavaValues;
import java.time.Instant;
import java.time.temporal.TemporalAccessor;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A row of the repository's storage tables: an item as it was measured at some time. */
record Figure(Instant time, Scope scope, Item item, String sizeClass) {
  static final Ledger<Figure> CURRENT =
      columns(Ledger.named(-75, "storage")).keyedBy("scope_id", "object");
  static final Ledger<Figure> HISTORY =
      columns(
              Ledger.<Figure>named(-76, "storage_history")
                  .required("measured_at", Type.TIMESTAMPTZ, Figure::time))
          .keyedBy("measured_at", "scope_id", "object");

  /** The columns of {@link #CURRENT} that people read, which come first. */
  static final int SHOWN_COLUMNS = 8;

  /** Reads a row of either table. Those of {@link #CURRENT} have no time. */
  static Figure read(Ledger<Figure> ledger, Batch rows, int row) {
    Function<String, Column> column = name -> rows.column(ledger.id(name) - 1);
    Function<String, String> text =
        name -> Words.toString(column.apply(name).word(row), column.apply(name).heap());
    ToLongFunction<String> number = name -> column.apply(name).word(row);
    return new Figure(
        ledger == HISTORY ? timeOf(rows.column(0), row) : Instant.EPOCH,
        new Scope(number.applyAsLong("scope_id"), text.apply("scope")),
        new Item(
            text.apply("object"),
            text.apply("kind"),
            text.apply("name"),
            (Long) JavaValues.toJava(column.apply("rows"), row),
            number.applyAsLong("disk_bytes"),
            number.applyAsLong("memory_bytes")),
        text.apply("size_class"));
  }

  static Instant timeOf(Column times, int row) {
    return Instant.from((TemporalAccessor) requireNonNull(JavaValues.toJava(times, row)));
  }

  Figure at(Instant other) {
    return new Figure(other, scope, item, sizeClass);
  }

  private static Ledger<Figure> columns(Ledger<Figure> ledger) {
    return ledger
        .required("scope", Type.TEXT, it -> it.scope().name())
        .required("kind", Type.TEXT, it -> it.item().kind())
        .required("name", Type.TEXT, it -> it.item().name())
        .optional("rows", Type.BIGINT, it -> it.item().rows())
        .required("bytes", Type.BIGINT, it -> it.item().bytes())
        .required("size_class", Type.TEXT, Figure::sizeClass)
        .required("disk_bytes", Type.BIGINT, it -> it.item().diskBytes())
        .required("memory_bytes", Type.BIGINT, it -> it.item().memoryBytes())
        .required("scope_id", Type.BIGINT, it -> it.scope().id())
        .required("object", Type.TEXT, it -> it.item().key());
  }
}
