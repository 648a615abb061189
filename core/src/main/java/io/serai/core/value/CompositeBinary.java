package io.serai.core.value;

import static io.serai.core.value.BinaryFormat.appendInteger;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;

/** Arrays and records in PostgreSQL's protocol: a header, then each member after its length. */
final class CompositeBinary implements ValueFormat {
  private static final int NULL_LENGTH = -1;

  private final Type type;
  private final List<BinaryFormat> members;

  CompositeBinary(Type type) {
    this.type = type;
    this.members = type.members().stream().map(BinaryFormat::of).toList();
  }

  @Override
  public long parse(byte[] bytes, int from, int length, Heap heap) {
    if (!type.isArray()) {
      throw RecordText.unreadable();
    }
    try {
      return readArray(bytes, from, length, heap);
    } catch (BufferUnderflowException tooShort) {
      throw BinaryFormat.malformed(type.kind());
    }
  }

  @Override
  public void print(long value, Heap heap, Heap out) {
    int count = Composites.count(value, heap);
    if (type.isArray()) {
      printArrayHeader(value, heap, out);
    } else {
      appendInteger(out, count, Integer.BYTES);
    }
    for (int i = 0; i < count; i++) {
      if (!type.isArray()) {
        appendInteger(out, type.member(i).oid(), Integer.BYTES);
      }
      appendInteger(out, NULL_LENGTH, Integer.BYTES);
      if (!Composites.isNull(value, heap, i)) {
        int start = out.size();
        members.get(type.isArray() ? 0 : i).print(Composites.get(value, heap, i), heap, out);
        int length = Integer.reverseBytes(out.size() - start);
        Composites.INTS.set(out.bytes(), start - Integer.BYTES, length);
      }
    }
  }

  private void printArrayHeader(long array, Heap heap, Heap out) {
    int rank = Composites.rank(array, heap);
    appendInteger(out, rank, Integer.BYTES);
    appendInteger(out, Composites.hasNulls(array, heap) ? 1 : 0, Integer.BYTES);
    appendInteger(out, type.element().oid(), Integer.BYTES);
    for (int i = 0; i < rank; i++) {
      appendInteger(out, Composites.length(array, heap, i), Integer.BYTES);
      appendInteger(out, Composites.lowerBound(array, heap, i), Integer.BYTES);
    }
  }

  private long readArray(byte[] bytes, int from, int size, Heap out) {
    ByteBuffer in = ByteBuffer.wrap(bytes, from, size);
    int rank = in.getInt();
    int flags = in.getInt();
    require(rank >= 0 && (flags & ~1) == 0);
    ArrayShape.checkRank(rank);
    int oid = in.getInt();
    if (oid != type.element().oid()) {
      throw SqlState.DATATYPE_MISMATCH.error(
          "binary data has array element type %d instead of expected %d (%s)"
              .formatted(oid, type.element().oid(), type.element().name()));
    }
    ArrayShape shape = new ArrayShape();
    for (int i = 0; i < rank; i++) {
      shape.add(in.getInt(), in.getInt());
    }
    CompositeBuilder builder = new CompositeBuilder(type);
    Heap parsed = new Heap();
    for (int left = shape.size(); left > 0; left--) {
      int length = in.getInt();
      require(length >= NULL_LENGTH && length <= in.remaining());
      if (length == NULL_LENGTH) {
        builder.addNull();
      } else {
        parsed.truncate(0);
        builder.add(members.get(0).parse(bytes, in.position(), length, parsed), parsed);
        in.position(in.position() + length);
      }
    }
    require(!in.hasRemaining());
    return builder.finish(shape, out);
  }

  private void require(boolean wellFormed) {
    if (!wellFormed) {
      throw BinaryFormat.malformed(type.kind());
    }
  }
}
