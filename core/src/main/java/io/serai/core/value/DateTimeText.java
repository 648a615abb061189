package io.serai.core.value;

import static io.serai.core.value.Dates.MICROS_PER_HOUR;
import static io.serai.core.value.Dates.MICROS_PER_MINUTE;
import static io.serai.core.value.Dates.MICROS_PER_SECOND;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.OptionalLong;

/** Dates, times and timestamps: printed in the ISO style, read in that and many others. */
final class DateTimeText extends TextFormat {
  private final ZoneId zone;
  private final OptionalLong now;
  private final long localOffset;

  DateTimeText(Type type, ZoneId zone, OptionalLong now) {
    super(type);
    this.zone = type.kind() == Kind.TIMESTAMPTZ ? zone.normalized() : zone;
    this.now = now;
    if (type.kind() != Kind.TIMESTAMPTZ) {
      localOffset = 0;
    } else {
      localOffset =
          this.zone instanceof ZoneOffset fixed
              ? fixed.getTotalSeconds() * MICROS_PER_SECOND
              : IsoDateTime.OTHER;
    }
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    long word = IsoDateTime.read(type.kind(), text, from, end, localOffset);
    return word != IsoDateTime.OTHER
        ? word
        : new DateTimeInput(type.kind(), Texts.decode(text, from, end - from), zone, now).read();
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    Kind kind = type.kind();
    if (kind == Kind.TIME) {
      printClock(word, out);
      return;
    }
    if (!Dates.isFinite(word)) {
      Ascii.append(out, word < 0 ? "-infinity" : "infinity");
      return;
    }
    int offset = kind == Kind.TIMESTAMPTZ ? Dates.offsetSeconds(word, zone) : 0;
    long local = word + offset * MICROS_PER_SECOND;
    long fields = Dates.fields(kind == Kind.DATE ? word : Dates.dayOf(local));
    int year = Dates.yearIn(fields);
    Ascii.appendMagnitude(out, year > 0 ? year : 1 - year, 4);
    printField('-', Dates.monthIn(fields), out);
    printField('-', Dates.dayIn(fields), out);
    if (kind != Kind.DATE) {
      Ascii.append(out, ' ');
      printClock(Dates.timeOf(local), out);
    }
    if (kind == Kind.TIMESTAMPTZ) {
      printOffset(offset, out);
    }
    if (year <= 0) {
      Ascii.append(out, " BC");
    }
  }

  /** Hours, minutes and seconds, without a sign or a fraction's trailing zeros. */
  static void printClock(long micros, Heap out) {
    Ascii.appendMagnitude(out, micros / MICROS_PER_HOUR, 2);
    printField(':', micros / MICROS_PER_MINUTE % 60, out);
    printField(':', micros / MICROS_PER_SECOND % 60, out);
    long fraction = micros % MICROS_PER_SECOND;
    if (fraction != 0) {
      int digits = 6;
      for (; fraction % 10 == 0; digits--) {
        fraction /= 10;
      }
      Ascii.append(out, '.');
      Ascii.appendMagnitude(out, fraction, digits);
    }
  }

  private static void printOffset(int seconds, Heap out) {
    printField(seconds < 0 ? '-' : '+', seconds / 3600, out);
    if (seconds % 3600 != 0) {
      printField(':', seconds / 60 % 60, out);
    }
    if (seconds % 60 != 0) {
      printField(':', seconds % 60, out);
    }
  }

  private static void printField(char separator, long value, Heap out) {
    Ascii.append(out, separator);
    Ascii.appendMagnitude(out, value, 2);
  }
}
