package io.serai.sql.function.conversion;

import static io.serai.core.type.Kind.ARRAY;
import static io.serai.core.type.Kind.BIGINT;
import static io.serai.core.type.Kind.BOOLEAN;
import static io.serai.core.type.Kind.BYTEA;
import static io.serai.core.type.Kind.CHAR;
import static io.serai.core.type.Kind.DATE;
import static io.serai.core.type.Kind.DOUBLE;
import static io.serai.core.type.Kind.ENUM;
import static io.serai.core.type.Kind.INT2VECTOR;
import static io.serai.core.type.Kind.INTEGER;
import static io.serai.core.type.Kind.INTERVAL;
import static io.serai.core.type.Kind.JSON;
import static io.serai.core.type.Kind.JSONB;
import static io.serai.core.type.Kind.NUMERIC;
import static io.serai.core.type.Kind.OID;
import static io.serai.core.type.Kind.OIDVECTOR;
import static io.serai.core.type.Kind.REAL;
import static io.serai.core.type.Kind.RECORD;
import static io.serai.core.type.Kind.REGCLASS;
import static io.serai.core.type.Kind.REGNAMESPACE;
import static io.serai.core.type.Kind.REGPROC;
import static io.serai.core.type.Kind.REGTYPE;
import static io.serai.core.type.Kind.SMALLINT;
import static io.serai.core.type.Kind.TEXT;
import static io.serai.core.type.Kind.TIME;
import static io.serai.core.type.Kind.TIMESTAMP;
import static io.serai.core.type.Kind.TIMESTAMPTZ;
import static io.serai.core.type.Kind.UUID;
import static io.serai.core.type.Kind.VARCHAR;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.TextFormat;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Cast;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Sql;
import io.serai.sql.function.Zoned;

/** Casts to and from text, by each type's own format. */
public final class TextCasts {
  private static final long TRUE = Words.of("true", new Heap());
  private static final long FALSE = Words.of("false", new Heap());

  private TextCasts() {}

  /** The format of a call's operand. */
  public static final class Printer implements Zoned {
    private final TextFormat format;

    public Printer(CallSite site) {
      format = TextFormat.of(site.operand(0).type(), site.zone());
    }
  }

  /** The format of a call's result. */
  public static final class Reader implements Zoned {
    private final TextFormat format;
    private final byte[] inline = new byte[Words.MAX_INLINE_BYTES];

    public Reader(CallSite site) {
      format = TextFormat.of(site.result(), site.zone());
    }
  }

  @Sql(".print(boolean) text")
  @Cast(
      from = {
        SMALLINT,
        INTEGER,
        BIGINT,
        NUMERIC,
        REAL,
        DOUBLE,
        BYTEA,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        INTERVAL,
        UUID,
        JSON,
        JSONB,
        ENUM,
        ARRAY,
        RECORD,
        OID,
        REGCLASS,
        REGTYPE,
        REGNAMESPACE,
        REGPROC,
        INT2VECTOR,
        OIDVECTOR
      },
      to = {CHAR, VARCHAR, TEXT},
      context = Coercion.ASSIGNMENT)
  public static long print(long value, Heap heap, Printer printer, Heap out) {
    int offset = out.size();
    printer.format.print(value, heap, out);
    return Words.finish(out, offset);
  }

  @Cast(
      from = BOOLEAN,
      to = {CHAR, VARCHAR, TEXT},
      context = Coercion.ASSIGNMENT)
  public static long spell(long truth) {
    return truth != 0 ? TRUE : FALSE;
  }

  @Cast(
      from = {CHAR, VARCHAR, TEXT},
      to = {
        BOOLEAN,
        SMALLINT,
        INTEGER,
        BIGINT,
        NUMERIC,
        REAL,
        DOUBLE,
        BYTEA,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ,
        INTERVAL,
        UUID,
        JSON,
        JSONB,
        ENUM,
        ARRAY,
        RECORD,
        OID,
        REGCLASS,
        REGTYPE,
        REGNAMESPACE,
        REGPROC,
        INT2VECTOR,
        OIDVECTOR
      },
      context = Coercion.EXPLICIT,
      canFail = true)
  public static long read(long text, Heap heap, Reader reader, Heap out) {
    if (Words.inHeap(text)) {
      return reader.format.parse(heap.bytes(), Words.offset(text), Words.length(text), out);
    }
    Words.read(text, heap, reader.inline, 0);
    return reader.format.parse(reader.inline, 0, Words.length(text), out);
  }
}
