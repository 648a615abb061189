package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.type.Type;
import java.util.List;

/** A record as {@code (1,"a b",)}. As in PostgreSQL, one without a named type cannot be read. */
final class RecordText extends TextFormat {
  private final List<TextFormat> fields;

  RecordText(Type type, List<TextFormat> fields) {
    super(type);
    this.fields = fields;
  }

  static SeraiException unreadable() {
    return SeraiException.unsupported("input of anonymous composite types");
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    throw unreadable();
  }

  @Override
  public void print(long record, Heap heap, Heap out) {
    Ascii.append(out, '(');
    for (int i = 0; i < fields.size(); i++) {
      if (i > 0) {
        Ascii.append(out, ',');
      }
      if (!Composites.isNull(record, heap, i)) {
        int start = out.size();
        fields.get(i).print(Composites.get(record, heap, i), heap, out);
        MemberQuoting.FIELD.apply(out, start);
      }
    }
    Ascii.append(out, ')');
  }
}
