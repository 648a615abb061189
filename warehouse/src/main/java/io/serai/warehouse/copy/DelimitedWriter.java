package io.serai.warehouse.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.value.TextFormat;
import io.serai.warehouse.CopyOutput;
import io.serai.warehouse.ResultColumn;
import java.nio.charset.CharsetEncoder;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes COPY's text and CSV formats. A value is printed in place, and rewritten if it must be. */
final class DelimitedWriter implements RowWriter {
  private final CopyOptions options;
  private final TextFormat[] formats;
  private final boolean[] forceQuote;
  private final @Nullable CharsetEncoder encoder;
  private final CopyOutput output;

  /** The bytes that cannot stand in a value as they are. */
  private final boolean[] isSpecial = new boolean[1 << Byte.SIZE];

  private final Heap plain = new Heap();

  /** Asks for the output only once the options are known to fit the columns. */
  DelimitedWriter(
      List<ResultColumn> columns, CopyOptions options, ZoneId zone, Supplier<CopyOutput> output) {
    List<String> names = columns.stream().map(ResultColumn::name).toList();
    this.options = options;
    this.formats =
        columns.stream().map(it -> TextFormat.of(it.type(), zone)).toArray(TextFormat[]::new);
    this.forceQuote = options.forced("force_quote", names);
    this.encoder = options.encoding.equals(UTF_8) ? null : options.encoding.newEncoder();
    this.output = output.get();
    String special = options.isCsv ? "\n\r" + (char) options.quote : Fields.CONTROLS + "\\";
    special.chars().forEach(character -> isSpecial[character] = true);
    isSpecial[options.delimiter] = true;
    if (options.hasHeader) {
      writeHeader(names);
    }
  }

  @Override
  public void write(Batch rows, int row) {
    Heap out = output.beginRow();
    int start = out.size();
    for (int i = 0; i < formats.length; i++) {
      int from = beginField(out, i);
      Column column = rows.column(i);
      if (column.isNull(row)) {
        append(out, options.nullText, 0, options.nullText.length);
      } else {
        formats[i].print(column.word(row), column.heap(), out);
        protect(out, from, forceQuote[i]);
      }
    }
    endLine(out, start);
  }

  @Override
  public void finish() {
    output.finish();
  }

  private void writeHeader(List<String> names) {
    Heap out = output.beginRow();
    int start = out.size();
    for (int i = 0; i < names.size(); i++) {
      int from = beginField(out, i);
      byte[] name = names.get(i).getBytes(UTF_8);
      append(out, name, 0, name.length);
      protect(out, from, false);
    }
    endLine(out, start);
  }

  private int beginField(Heap out, int position) {
    if (position > 0) {
      append(out, options.delimiter);
    }
    return out.size();
  }

  private void endLine(Heap out, int start) {
    append(out, '\n');
    if (encoder != null) {
      Encodings.fromUtf8(out, start, encoder);
    }
    output.endRow();
  }

  /** Quotes or escapes the value that ends the buffer, if it could be misread. */
  private void protect(Heap out, int from, boolean forced) {
    if (!forced && !isAmbiguous(out.bytes(), from, out.size())) {
      return;
    }
    plain.truncate(0);
    append(plain, out.bytes(), from, out.size() - from);
    out.truncate(from);
    if (options.isCsv) {
      quote(out);
    } else {
      escape(out);
    }
  }

  private boolean isAmbiguous(byte[] bytes, int from, int end) {
    for (int at = from; at < end; at++) {
      if (isSpecial[bytes[at] & 0xFF]) {
        return true;
      }
    }
    boolean isEndMarker =
        formats.length == 1 && end - from == 2 && bytes[from] == '\\' && bytes[from + 1] == '.';
    return options.isCsv && (isEndMarker || options.isNullText(bytes, from, end));
  }

  private void quote(Heap out) {
    append(out, options.quote);
    for (int at = 0; at < plain.size(); at++) {
      byte next = plain.bytes()[at];
      if (next == options.quote || next == options.escape) {
        append(out, options.escape);
      }
      append(out, next);
    }
    append(out, options.quote);
  }

  private void escape(Heap out) {
    for (int at = 0; at < plain.size(); at++) {
      byte next = plain.bytes()[at];
      if (isSpecial[next & 0xFF]) {
        int control = Fields.CONTROLS.indexOf(next);
        append(out, '\\');
        append(out, control < 0 ? next : Fields.LETTERS.charAt(control));
      } else {
        append(out, next);
      }
    }
  }

  private static void append(Heap out, int value) {
    int at = out.allocate(1);
    out.bytes()[at] = (byte) value;
  }

  private static void append(Heap out, byte[] bytes, int from, int length) {
    int at = out.allocate(length);
    System.arraycopy(bytes, from, out.bytes(), at, length);
  }
}
