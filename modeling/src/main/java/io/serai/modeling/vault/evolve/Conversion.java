package io.serai.modeling.vault.evolve;

import static java.time.ZoneOffset.UTC;

import io.serai.core.error.SeraiException;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import java.util.regex.Pattern;

/** Gives stored values another type. One that would not stay the same becomes NULL. */
final class Conversion {
  private static final Pattern IDLE_ZEROS = Pattern.compile("\\.0*$|(\\.\\d*[1-9])0+$");
  private static final Pattern PADDING = Pattern.compile(" +$");

  private final Type from;
  private final Type to;
  private final TextFormat fromFormat;
  private final TextFormat toFormat;
  private final boolean alwaysFits;
  private final boolean keepsWords;

  Conversion(Type from, Type to) {
    this.from = from;
    this.to = to;
    this.fromFormat = TextFormat.of(from, UTC);
    this.toFormat = TextFormat.of(to, UTC);
    this.alwaysFits = Domains.holds(to, from);
    this.keepsWords =
        alwaysFits
            && (Domains.keepsBytes(from, to) || to.kind().isInteger() || widensFloat(from, to));
  }

  Value apply(Value value) {
    if (value.isNull()) {
      return Value.nullOf(to);
    }
    if (keepsWords) {
      return Value.of(to, value.word(), value.heap());
    }
    try {
      Value converted = toFormat.parse(spell(value, to));
      boolean isSame =
          alwaysFits
              || spell(fromFormat.parse(spell(converted, from)), to).equals(spell(value, to));
      return isSame ? converted : Value.nullOf(to);
    } catch (SeraiException doesNotFit) {
      return Value.nullOf(to);
    }
  }

  /** The text from which another type reads the value. */
  private static String spell(Value value, Type reader) {
    Type type = value.type();
    String text = value.toString();
    if (type.kind() == Kind.NUMERIC && !reader.kind().isText()) {
      return IDLE_ZEROS.matcher(text).replaceFirst("$1");
    }
    if (type.kind() == Kind.BOOLEAN) {
      boolean isTrue = value.equals(Value.TRUE);
      return Domains.isExact(reader) ? (isTrue ? "1" : "0") : Boolean.toString(isTrue);
    }
    return type.kind() == Kind.CHAR ? PADDING.matcher(text).replaceFirst("") : text;
  }

  private static boolean widensFloat(Type from, Type to) {
    return from.kind() == Kind.REAL && to.kind() == Kind.DOUBLE;
  }
}
