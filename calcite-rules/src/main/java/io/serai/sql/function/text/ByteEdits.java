package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.sql.function.Sql;
import io.serai.sql.function.number.IntegerArithmetic;

/** Reads and changes the bytes and bits of {@code bytea}. Both are counted from 0. */
public final class ByteEdits {
  private ByteEdits() {}

  @Sql(value = "get_byte(bytea, integer) integer", canFail = true)
  public static long getByte(long bytes, Heap heap, long index) {
    return Words.byteAt(bytes, heap, (int) checked(index, Words.length(bytes))) & 0xFF;
  }

  @Sql(value = "get_bit(bytea, bigint) integer", canFail = true)
  public static long getBit(long bytes, Heap heap, long index) {
    long at = checked(index, (long) Byte.SIZE * Words.length(bytes)) / Byte.SIZE;
    return getByte(bytes, heap, at) >> (index % Byte.SIZE) & 1;
  }

  @Sql(value = "set_byte(bytea, integer, integer) bytea", canFail = true)
  public static long setByte(long bytes, Heap heap, long index, long value, Heap out) {
    int at = (int) checked(index, Words.length(bytes));
    int offset = out.size();
    Words.append(bytes, heap, out);
    out.bytes()[offset + at] = (byte) value;
    return Words.finish(out, offset);
  }

  @Sql(value = "set_bit(bytea, bigint, integer) bytea", canFail = true)
  public static long setBit(long bytes, Heap heap, long index, long bit, Heap out) {
    long change = (getBit(bytes, heap, index) ^ bit) << (index % Byte.SIZE);
    if (bit != 0 && bit != 1) {
      throw SqlState.INVALID_PARAMETER_VALUE.error("new bit must be 0 or 1");
    }
    long at = index / Byte.SIZE;
    return setByte(bytes, heap, at, getByte(bytes, heap, at) ^ change, out);
  }

  @Sql("bit_count(bytea) bigint")
  public static long bitCount(long bytes, Heap heap) {
    long count = 0;
    for (int at = 0; at < Words.length(bytes); at++) {
      count += Integer.bitCount(Words.byteAt(bytes, heap, at) & 0xFF);
    }
    return count;
  }

  @Sql("btrim(bytea, bytea) bytea")
  public static long trim(long bytes, Heap heap, long unwanted, Heap unwantedHeap, Heap out) {
    return trimTrailing(
        trimLeading(bytes, heap, unwanted, unwantedHeap, out), out, unwanted, unwantedHeap, out);
  }

  @Sql("ltrim(bytea, bytea) bytea")
  public static long trimLeading(
      long bytes, Heap heap, long unwanted, Heap unwantedHeap, Heap out) {
    int start = 0;
    while (start < Words.length(bytes) && isAmong(bytes, heap, start, unwanted, unwantedHeap)) {
      start++;
    }
    return Slices.slice(bytes, heap, start, Words.length(bytes), out);
  }

  @Sql("rtrim(bytea, bytea) bytea")
  public static long trimTrailing(
      long bytes, Heap heap, long unwanted, Heap unwantedHeap, Heap out) {
    int end = Words.length(bytes);
    while (end > 0 && isAmong(bytes, heap, end - 1, unwanted, unwantedHeap)) {
      end--;
    }
    return Slices.slice(bytes, heap, 0, end, out);
  }

  @Sql(value = "overlay(bytea, bytea, integer) bytea", canFail = true)
  public static long overwrite(
      long bytes, Heap heap, long insert, Heap insertHeap, long start, Heap out) {
    return overlay(bytes, heap, insert, insertHeap, start, Words.length(insert), out);
  }

  @Sql(value = "overlay(bytea, bytea, integer, integer) bytea", canFail = true)
  public static long overlay(
      long bytes, Heap heap, long insert, Heap insertHeap, long start, long count, Heap out) {
    long head = Substrings.subBytes(bytes, heap, 1, start - 1, out);
    long tail = Substrings.bytesFrom(bytes, heap, IntegerArithmetic.addIntegers(start, count), out);
    return TextEdits.concatenate(
        TextEdits.concatenate(head, out, insert, insertHeap, out), out, tail, out, out);
  }

  private static boolean isAmong(long bytes, Heap heap, int at, long set, Heap setHeap) {
    return Slices.indexOf(set, setHeap, 0, Slices.view(bytes, heap, at, at + 1), heap) >= 0;
  }

  private static long checked(long index, long size) {
    if (index < 0 || index >= size) {
      throw SqlState.ARRAY_SUBSCRIPT_ERROR.error(
          "index " + index + " out of valid range, 0.." + (size - 1));
    }
    return index;
  }
}
