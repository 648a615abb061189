package io.serai.sql.function.format;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Dates;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;

/** Writes and reads dates, times and numbers by templates. */
public final class Formatting {
  private Formatting() {}

  @Sql(
      value = {"to_char(timestamp, text) text", "to_char(timestamptz, text) text"},
      nullable = true)
  public static long printTimestamp(
      long timestamp, long template, Heap heap, DatePrinter printer, Heap out) {
    if (Words.length(template) == 0 || !Dates.isFinite(timestamp)) {
      return Routine.NULL;
    }
    printer.setTimestamp(timestamp);
    return printer.print(template, heap, out);
  }

  @Sql(value = "to_char(interval, text) text", nullable = true, canFail = true)
  public static long printInterval(
      long interval, Heap heap, long template, Heap templateHeap, DatePrinter printer, Heap out) {
    printer.setInterval(interval, heap);
    return Words.length(template) == 0 ? Routine.NULL : printer.print(template, templateHeap, out);
  }

  @Sql(
      value = {"to_char(integer, text) text", "to_char(bigint, text) text"},
      canFail = true)
  public static long printInteger(
      long value, long template, Heap heap, NumberPrinter printer, Heap out) {
    return printer.printInteger(value, printer.templates.find(template, heap), out);
  }

  @Sql(value = "to_char(numeric, text) text", canFail = true)
  public static long printNumeric(
      long value, Heap heap, long template, Heap templateHeap, NumberPrinter printer, Heap out) {
    return printer.printNumeric(value, heap, printer.templates.find(template, templateHeap), out);
  }

  @Sql(value = "to_char(real, text) text", canFail = true)
  public static long printReal(
      double value, long template, Heap heap, NumberPrinter printer, Heap out) {
    return printer.printFloat(value, true, printer.templates.find(template, heap), out);
  }

  @Sql(value = "to_char(double, text) text", canFail = true)
  public static long printDouble(
      double value, long template, Heap heap, NumberPrinter printer, Heap out) {
    return printer.printFloat(value, false, printer.templates.find(template, heap), out);
  }

  @Sql(value = "to_date(text, text) date", canFail = true)
  public static long readDate(
      long text, Heap heap, long template, Heap templateHeap, DateScanner scanner) {
    return Dates.checkDate(scanner.scan(text, heap, template, templateHeap).date());
  }

  @Sql(value = "to_timestamp(text, text) timestamptz", canFail = true)
  public static long readTimestamp(
      long text, Heap heap, long template, Heap templateHeap, DateScanner scanner) {
    return scanner.scan(text, heap, template, templateHeap).instant(scanner.zone);
  }

  @Sql(value = "to_number(text, text) numeric", nullable = true, canFail = true)
  public static long readNumber(
      long text, Heap heap, long template, Heap templateHeap, NumberScanner scanner, Heap out) {
    return Words.length(template) == 0
        ? Routine.NULL
        : scanner.scan(text, heap, template, templateHeap, out);
  }
}
