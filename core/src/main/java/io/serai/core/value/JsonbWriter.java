package io.serai.core.value;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Map;

/** Prints {@code jsonb} with PostgreSQL's spacing and escapes. */
final class JsonbWriter {
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  private final StringBuilder out = new StringBuilder();
  private final boolean stripZeros;

  JsonbWriter(boolean stripZeros) {
    this.stripZeros = stripZeros;
  }

  StringBuilder write(Jsonb value) {
    if (value instanceof Jsonb.Members members) {
      String separator = "";
      out.append('{');
      for (Map.Entry<String, Jsonb> member : members.byKey().entrySet()) {
        out.append(separator);
        writeString(member.getKey()).append(": ");
        write(member.getValue());
        separator = ", ";
      }
      return out.append('}');
    }
    if (value instanceof Jsonb.Array array) {
      out.append('[');
      for (int i = 0; i < array.elements().size(); i++) {
        out.append(i == 0 ? "" : ", ");
        write(array.elements().get(i));
      }
      return out.append(']');
    }
    if (value instanceof Jsonb.Text text) {
      return writeString(text.value());
    }
    if (value instanceof Jsonb.Decimal decimal) {
      BigDecimal number = stripZeros ? decimal.value().stripTrailingZeros() : decimal.value();
      JsonReader.checkLength((long) out.length() + Math.abs(number.scale()));
      return out.append(number.signum() == 0 && number.scale() < 0 ? "0" : number.toPlainString());
    }
    return value instanceof Jsonb.Bool bool ? out.append(bool.value()) : out.append("null");
  }

  private StringBuilder writeString(String text) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      int escape = ESCAPED.indexOf(character);
      if (escape >= 0) {
        out.append('\\').append(ESCAPES.charAt(escape));
      } else if (character < ' ') {
        out.append("\\u").append(HexFormat.of().toHexDigits(character));
      } else {
        out.append(character);
      }
    }
    return out.append('"');
  }
}
