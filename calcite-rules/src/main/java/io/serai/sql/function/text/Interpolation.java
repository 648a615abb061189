package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Composites;
import io.serai.core.value.JavaValues;
import io.serai.core.value.TextFormat;
import io.serai.core.value.Value;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Lookup;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import io.serai.sql.function.Zoned;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The function {@code format}. */
public final class Interpolation {
  /** %, an argument's number, flags, a width or where to take it from, and a type. */
  private static final Pattern SPECIFIER =
      Pattern.compile(
          "%(?:%|(?:(\\d++)\\$)?(-*+)(?:(\\d++)|(\\*)(?:(\\d++)\\$)?)?(.?))", Pattern.DOTALL);

  private static final int NONE = -1;

  private Interpolation() {}

  /** Some text, and then an argument unless its index is {@link #NONE}. */
  private record Piece(
      Value text, int argument, char type, int width, int widthArgument, boolean leftAligned) {}

  /** The templates of a call, and how its arguments print. */
  public static final class Filler implements Zoned {
    private final Lookup<List<Piece>> templates = new Lookup<>(Interpolation::parse);
    private final List<TextFormat> formats;
    private final Heap room = new Heap();

    public Filler(CallSite site) {
      List<Type> types = site.operands().size() > 1 ? site.operand(1).type().members() : List.of();
      formats = types.stream().map(type -> TextFormat.of(type, site.zone())).toList();
    }

    /** An argument as text in the room, or {@link Routine#NULL}. */
    private long print(long arguments, Heap heap, int index) {
      if (index >= formats.size()) {
        throw SqlState.INVALID_PARAMETER_VALUE.error("too few arguments for format()");
      }
      if (Composites.isNull(arguments, heap, index)) {
        return Routine.NULL;
      }
      int offset = room.size();
      formats.get(index).print(Composites.get(arguments, heap, index), heap, room);
      return Words.finish(room, offset);
    }
  }

  @Sql(value = "format(text) text", canFail = true)
  public static long formatNothing(long template, Heap heap, Filler filler, Heap out) {
    return format(template, heap, Composites.EMPTY, heap, filler, out);
  }

  @Sql(value = "format(text, any...) text", canFail = true)
  public static long format(
      long template, Heap templateHeap, long arguments, Heap heap, Filler filler, Heap out) {
    List<Piece> pieces = filler.templates.find(template, templateHeap);
    Heap room = filler.room;
    int offset = out.size();
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      room.truncate(0);
      Words.append(piece.text.word(), piece.text.heap(), out);
      if (piece.argument != NONE) {
        long width =
            piece.widthArgument == NONE
                ? piece.width
                : width(filler.print(arguments, heap, piece.widthArgument), room);
        long text = spelled(filler.print(arguments, heap, piece.argument), piece.type, room);
        long padding = Math.abs(width) - CodePoints.count(text, room);
        Slices.checkLength(out.size() - offset + padding);
        boolean leftAligned = piece.leftAligned || width < 0;
        pad(leftAligned ? 0 : padding, out);
        Words.append(text, room, out);
        pad(leftAligned ? padding : 0, out);
      }
    }
    return Words.finish(out, offset);
  }

  private static List<Piece> parse(String template) {
    List<Piece> pieces = new ArrayList<>();
    Matcher specifier = SPECIFIER.matcher(template);
    int copied = 0;
    int next = 0;
    for (; specifier.find(); copied = specifier.end()) {
      String text = template.substring(copied, specifier.start());
      String type = specifier.group(6);
      if (type == null) {
        pieces.add(plain(text + "%"));
        continue;
      }
      int widthArgument = specifier.group(4) == null ? NONE : index(specifier.group(5), next);
      int argument = index(specifier.group(1), widthArgument == NONE ? next : widthArgument + 1);
      int width = specifier.group(3) == null ? 0 : number(specifier.group(3));
      if (!type.matches("[sIL]")) {
        throw SqlState.INVALID_PARAMETER_VALUE
            .error("unrecognized format() type specifier \"" + type + '"')
            .hint("For a single \"%\" use \"%%\".");
      }
      pieces.add(
          new Piece(
              JavaValues.fromJava(text),
              argument,
              type.charAt(0),
              width,
              widthArgument,
              !specifier.group(2).isEmpty()));
      next = argument + 1;
    }
    pieces.add(plain(template.substring(copied)));
    return pieces;
  }

  private static Piece plain(String text) {
    return new Piece(JavaValues.fromJava(text), NONE, 's', 0, NONE, false);
  }

  private static int index(@Nullable String written, int otherwise) {
    int index = written == null ? otherwise : number(written) - 1;
    if (index < 0) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "format specifies argument 0, but arguments are numbered from 1");
    }
    return index;
  }

  private static int number(String digits) {
    return (int) TextFormat.of(Type.INTEGER, ZoneOffset.UTC).parse(digits).word();
  }

  private static long width(long text, Heap room) {
    return text == Routine.NULL ? 0 : number(Words.toString(text, room));
  }

  private static long spelled(long text, char type, Heap room) {
    if (text == Routine.NULL) {
      if (type == 'I') {
        throw SqlState.NULL_VALUE_NOT_ALLOWED.error(
            "null values cannot be formatted as an SQL identifier");
      }
      return Words.of(type == 'L' ? "NULL" : "", room);
    }
    if (type != 'L') {
      return type == 'I' ? Quotes.name(text, room, room) : text;
    }
    int offset = room.size();
    Quotes.appendLiteral(text, room, room);
    return Words.finish(room, offset);
  }

  private static void pad(long spaces, Heap out) {
    for (long i = 0; i < spaces; i++) {
      Slices.append(' ', out);
    }
  }
}
