package io.serai.sql.function.conversion;

import static io.serai.core.type.Kind.BIGINT;
import static io.serai.core.type.Kind.BYTE_CHAR;
import static io.serai.core.type.Kind.CHAR;
import static io.serai.core.type.Kind.INTEGER;
import static io.serai.core.type.Kind.NAME;
import static io.serai.core.type.Kind.OID;
import static io.serai.core.type.Kind.REGCLASS;
import static io.serai.core.type.Kind.REGNAMESPACE;
import static io.serai.core.type.Kind.REGPROC;
import static io.serai.core.type.Kind.REGTYPE;
import static io.serai.core.type.Kind.SMALLINT;
import static io.serai.core.type.Kind.TEXT;
import static io.serai.core.type.Kind.VARCHAR;
import static io.serai.sql.function.Coercion.ASSIGNMENT;
import static io.serai.sql.function.Coercion.EXPLICIT;
import static io.serai.sql.function.Coercion.IMPLICIT;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.value.ObjectIds;
import io.serai.sql.function.Cast;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;

/** Casts of the types of PostgreSQL's catalog. None looks a name up: the binder does that. */
@Over({REGCLASS, REGTYPE, REGNAMESPACE, REGPROC})
public final class CatalogCasts {
  private CatalogCasts() {}

  @Cast(
      from = {SMALLINT, INTEGER},
      to = OID,
      context = IMPLICIT)
  public static long unsigned(long integer) {
    return integer & ObjectIds.MAX;
  }

  @Cast(from = BIGINT, to = OID, context = IMPLICIT, canFail = true)
  public static long checked(long bigint) {
    if (bigint != unsigned(bigint)) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("OID out of range");
    }
    return bigint;
  }

  @Cast(from = OID, to = INTEGER, context = ASSIGNMENT)
  public static long signed(long oid) {
    return (int) oid;
  }

  @Cast(from = OID, to = BIGINT, context = ASSIGNMENT)
  public static long widened(long oid) {
    return oid;
  }

  @Cast(
      from = {SMALLINT, INTEGER, OID},
      to = {REGCLASS, REGTYPE, REGNAMESPACE, REGPROC},
      context = IMPLICIT)
  public static long unnamed(long oid, Heap out) {
    return ObjectIds.unnamed(unsigned(oid), out);
  }

  @Cast(
      from = BIGINT,
      to = {REGCLASS, REGTYPE, REGNAMESPACE, REGPROC},
      context = IMPLICIT,
      canFail = true)
  public static long checkedUnnamed(long bigint, Heap out) {
    return ObjectIds.unnamed(checked(bigint), out);
  }

  @Cast(
      from = {REGCLASS, REGTYPE, REGNAMESPACE, REGPROC},
      to = OID,
      context = IMPLICIT)
  public static long oid(long object, Heap heap) {
    return ObjectIds.oid(object, heap);
  }

  @Cast(
      from = {REGCLASS, REGTYPE, REGNAMESPACE, REGPROC},
      to = INTEGER,
      context = ASSIGNMENT)
  public static long signedOid(long object, Heap heap) {
    return signed(oid(object, heap));
  }

  @Cast(
      from = {REGCLASS, REGTYPE, REGNAMESPACE, REGPROC},
      to = BIGINT,
      context = ASSIGNMENT)
  public static long widenedOid(long object, Heap heap) {
    return oid(object, heap);
  }

  @Sql(".canonical(T) T")
  public static long withoutName(long object, Heap heap, Heap out) {
    return ObjectIds.unnamed(oid(object, heap), out);
  }

  @Cast(from = TEXT, to = NAME, context = IMPLICIT)
  public static long toName(long text, Heap heap, TextCasts.Reader reader, Heap out) {
    return TextCasts.read(text, heap, reader, out);
  }

  @Cast(
      from = {CHAR, VARCHAR, TEXT},
      to = BYTE_CHAR,
      context = ASSIGNMENT)
  public static long firstByte(long text, Heap heap, TextCasts.Reader reader, Heap out) {
    return TextCasts.read(text, heap, reader, out);
  }

  @Cast(from = BYTE_CHAR, to = TEXT, context = IMPLICIT)
  public static long byteToText(long code, Heap heap, TextCasts.Printer printer, Heap out) {
    return TextCasts.print(code, heap, printer, out);
  }

  @Cast(
      from = BYTE_CHAR,
      to = {CHAR, VARCHAR},
      context = ASSIGNMENT)
  public static long byteToString(long code, Heap heap, TextCasts.Printer printer, Heap out) {
    return TextCasts.print(code, heap, printer, out);
  }

  @Cast(from = BYTE_CHAR, to = INTEGER, context = EXPLICIT)
  public static long byteToInteger(long code) {
    return (byte) code;
  }

  @Cast(from = INTEGER, to = BYTE_CHAR, context = EXPLICIT, canFail = true)
  public static long integerToByte(long integer) {
    if (integer != (byte) integer) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("\"char\" out of range");
    }
    return integer & 0xFF;
  }
}
