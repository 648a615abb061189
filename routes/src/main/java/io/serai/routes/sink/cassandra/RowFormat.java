package io.serai.routes.sink.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SqlState;
import io.serai.core.sink.Shape;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a view's rows lie in a table. The cells of a row are those of the primary key, then the
 * view's other columns, then {@link #EXACT}. No two rows of the view get the same key.
 */
final class RowFormat {
  /** The true values of those that their columns cannot hold, as text by column name. */
  static final String EXACT = "serai_exact";

  /** Ends the key where the view's own cannot tell all rows apart. */
  static final String TIEBREAK = "serai_row";

  /** Cassandra takes 65,535 for a key, of which a few go to lengths. */
  private static final int KEY_BYTES = 60_000;

  private static final int HASH_BYTES = 16;
  private static final TypeCodec<Map<String, String>> EXACT_CODEC =
      TypeCodecs.mapOf(TypeCodecs.TEXT, TypeCodecs.TEXT);

  private final Shape shape;
  private final Destination destination;
  private final List<Slot> key = new ArrayList<>();
  private final List<Slot> others = new ArrayList<>();
  private final int partitionSize;
  private final boolean hasTiebreak;
  private final int[] identity;

  /**
   * One of the view's columns.
   *
   * @param standIn what it holds for NULL; null outside the key
   * @param leastBytes with {@code mostBytes}, the sizes that it can hold
   */
  private record Slot(
      int position,
      String name,
      CqlType type,
      @Nullable ByteBuffer standIn,
      int leastBytes,
      int mostBytes) {

    /** Null unless the column can hold the value, at least roughly. */
    @Nullable ByteBuffer encode(Batch rows, int row) {
      byte[] bytes = type.encode(rows.column(position), row);
      return bytes == null || bytes.length < leastBytes || bytes.length > mostBytes
          ? null
          : ByteBuffer.wrap(bytes);
    }
  }

  /** Takes whether to have a {@link #TIEBREAK} even if the view's types need none. */
  RowFormat(Shape shape, Destination destination, boolean wantsTiebreak) {
    this.shape = shape;
    this.destination = destination;
    requireFreeNames();
    Set<Integer> positions = new LinkedHashSet<>(positions(destination.partition()));
    this.partitionSize = Math.max(1, positions.size());
    positions.addAll(positions(destination.buckets()));
    positions.addAll(shape.key());
    for (int position : positions) {
      Shape.Field field = shape.fields().get(position);
      CqlType type = CqlType.of(field.type());
      // A partition key of one column cannot be empty.
      boolean isAlone = key.isEmpty() && partitionSize == 1;
      ByteBuffer standIn = ByteBuffer.wrap(type.standIn(!isAlone));
      int room = KEY_BYTES / positions.size();
      key.add(new Slot(position, field.name(), type, standIn, isAlone ? 1 : 0, room));
    }
    for (int position = 0; position < shape.fields().size(); position++) {
      Shape.Field field = shape.fields().get(position);
      if (!positions.contains(position)) {
        others.add(
            new Slot(position, field.name(), CqlType.of(field.type()), null, 0, Integer.MAX_VALUE));
      }
    }
    boolean isBag = shape.key().isEmpty();
    this.identity =
        isBag ? IntStream.range(0, shape.fields().size()).toArray() : shape.keyPositions();
    this.hasTiebreak =
        wantsTiebreak || isBag || shape.keyTypes().stream().anyMatch(RowFormat::isFinerThanCql);
  }

  TableDefinition definition() {
    Map<String, String> types = new LinkedHashMap<>();
    key.forEach(slot -> types.put(slot.name, slot.type.cql()));
    if (hasTiebreak) {
      types.put(TIEBREAK, CqlType.BLOB.cql());
    }
    List<String> names = List.copyOf(types.keySet());
    others.forEach(slot -> types.put(slot.name, slot.type.cql()));
    types.put(EXACT, "frozen<map<text, text>>");
    return new TableDefinition(
        types, names.subList(0, partitionSize), names.subList(partitionSize, names.size()));
  }

  int partitionSize() {
    return partitionSize;
  }

  boolean hasTiebreak() {
    return hasTiebreak;
  }

  /** Whether any of the rows has a value in the view's key that would look like NULL there. */
  boolean needsTiebreak(Batch rows) {
    for (Slot slot : key) {
      boolean identifies = shape.key().contains(slot.position);
      for (int row = 0; identifies && row < rows.size(); row++) {
        ByteBuffer cell = slot.encode(rows, row);
        if (cell == null ? !rows.column(slot.position).isNull(row) : cell.equals(slot.standIn)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The cells of the primary key for a row's copy, counted from 1. */
  List<ByteBuffer> key(Batch rows, int row, long copy) {
    return key(rows, row, copy, new TreeMap<>());
  }

  /** All the cells. */
  List<@Nullable ByteBuffer> cells(Batch rows, int row, long copy) {
    Map<String, String> exact = new TreeMap<>();
    List<@Nullable ByteBuffer> cells = new ArrayList<>(key(rows, row, copy, exact));
    for (Slot slot : others) {
      cells.add(cell(slot, rows, row, exact));
    }
    cells.add(exact.isEmpty() ? null : EXACT_CODEC.encode(exact, ProtocolVersion.DEFAULT));
    return cells;
  }

  private List<ByteBuffer> key(Batch rows, int row, long copy, Map<String, String> exact) {
    List<ByteBuffer> cells = new ArrayList<>(key.size() + 1);
    for (Slot slot : key) {
      cells.add(requireNonNull(cell(slot, rows, row, exact)));
    }
    if (hasTiebreak) {
      cells.add(tiebreak(rows, row, copy));
    }
    return cells;
  }

  private static @Nullable ByteBuffer cell(
      Slot slot, Batch rows, int row, Map<String, String> exact) {
    Column column = rows.column(slot.position);
    ByteBuffer cell = slot.encode(rows, row);
    if (cell == null
        ? slot.standIn != null || !column.isNull(row)
        : slot.type.rounds(column.word(row))) {
      exact.put(slot.name, Value.of(column, row).toString());
    }
    return cell == null && slot.standIn != null ? slot.standIn.duplicate() : cell;
  }

  /** Tables hold these, so the way that they are made must stay. */
  private ByteBuffer tiebreak(Batch rows, int row, long copy) {
    Hasher hasher = Hashing.sha256().newHasher().putLong(copy);
    for (int position : identity) {
      Column column = rows.column(position);
      hasher.putBoolean(column.isNull(row));
      if (column.isVariableWidth()) {
        byte[] bytes = Value.of(column, row).toString().getBytes(UTF_8);
        hasher.putInt(bytes.length).putBytes(bytes);
      } else {
        hasher.putLong(column.word(row));
      }
    }
    return ByteBuffer.wrap(Arrays.copyOf(hasher.hash().asBytes(), HASH_BYTES));
  }

  private List<Integer> positions(List<Integer> numbers) {
    List<Integer> all = shape.fields().stream().map(Shape.Field::number).toList();
    if (!all.containsAll(numbers)) {
      throw destination
          .settings()
          .error(SqlState.UNDEFINED_COLUMN, "has lost a column of its partition or its buckets")
          .hint("Name others with ALTER SINK … SET (partition = …, buckets = …).");
    }
    return numbers.stream().map(all::indexOf).toList();
  }

  private void requireFreeNames() {
    for (String name : List.of(EXACT, TIEBREAK)) {
      if (shape.names().contains(name)) {
        throw destination
            .settings()
            .error(SqlState.DUPLICATE_COLUMN, "needs the column name \"" + name + "\" for itself")
            .hint("Rename that column of the view.");
      }
    }
  }

  private static boolean isFinerThanCql(Type type) {
    return CqlType.of(type) == CqlType.TIMESTAMP
        && (type.precision() == Type.UNLIMITED || type.precision() > 3);
  }
}
