package io.serai.sql.function.json;

import static io.serai.sql.function.json.Document.NONE;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.core.value.TextFormat;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Sql;
import io.serai.sql.function.Zoned;
import io.serai.sql.function.text.Slices;
import java.util.List;

/** Reads objects as rows of the columns that a query lists. */
public final class JsonRecords {
  private static final String ACTION = "make a row from";

  private JsonRecords() {}

  /** Reads the columns of a call's result. */
  public static final class Reader implements Zoned {
    private final Type columns;
    private final List<TextFormat> formats;
    private final Heap names = new Heap();
    private final long[] keys;
    private final CompositeBuilder rows;
    private final CompositeBuilder row;
    private final Heap literal = new Heap();
    private final Heap room = new Heap();

    public Reader(CallSite site) {
      columns = site.result().isArray() ? site.result().element() : site.result();
      formats = columns.members().stream().map(type -> TextFormat.of(type, site.zone())).toList();
      keys = columns.labels().stream().mapToLong(name -> Words.of(name, names)).toArray();
      rows = new CompositeBuilder(Type.listOf(columns));
      row = new CompositeBuilder(columns);
    }

    private long read(Document in, int value, Heap out) {
      int object = JsonAccess.require(Sort.OBJECT, ACTION, in, value);
      row.start();
      for (int i = 0; i < keys.length; i++) {
        int member = in.member(object, keys[i], names);
        if (member == NONE || in.sort(member) == Sort.NULL) {
          row.addNull();
          continue;
        }
        literal.truncate(0);
        spell(in, member, columns.member(i));
        room.truncate(0);
        row.add(formats.get(i).parse(literal.bytes(), 0, literal.size(), room), room);
      }
      return row.finish(out);
    }

    /** Writes the text that the type reads as the value. */
    private void spell(Document in, int value, Type type) {
      if (!type.isArray() || in.sort(value) == Sort.STRING) {
        Words.append(scalar(in, value, type), room, literal);
      } else {
        int rank = 0;
        for (int at = value; at != NONE && in.sort(at) == Sort.ARRAY; at = in.first(at)) {
          rank++;
        }
        spellArray(in, value, Math.max(1, rank), type.element());
      }
    }

    private void spellArray(Document in, int array, int rank, Type element) {
      if (in.sort(array) != Sort.ARRAY) {
        throw SqlState.INVALID_TEXT_REPRESENTATION.error("expected JSON array");
      }
      Slices.append('{', literal);
      for (int at = in.first(array); at != NONE; ) {
        if (rank > 1) {
          spellArray(in, at, rank - 1, element);
        } else if (in.sort(at) == Sort.NULL) {
          Slices.append("NULL", literal);
        } else {
          spellElement(scalar(in, at, element));
        }
        at = in.next(at);
        Slices.append(at == NONE ? "" : ",", literal);
      }
      Slices.append('}', literal);
    }

    private void spellElement(long text) {
      Slices.append('"', literal);
      for (int i = 0; i < Words.length(text); i++) {
        byte next = Words.byteAt(text, room, i);
        Slices.append(next == '"' || next == '\\' ? "\\" : "", literal);
        Slices.append(next, literal);
      }
      Slices.append('"', literal);
    }

    private long scalar(Document in, int value, Type type) {
      room.truncate(0);
      boolean isJson = type.kind() == Kind.JSON || type.kind() == Kind.JSONB;
      return isJson ? in.json(value, room) : in.text(value, room);
    }
  }

  @Sql(
      value = {"json_to_record(json) record", "jsonb_to_record(jsonb) record"},
      canFail = true)
  public static long toRecord(long json, Heap heap, Document in, Reader reader, Heap out) {
    return reader.read(in, in.load(json, heap), out);
  }

  @Sql(
      value = {"json_to_recordset(json) setof record", "jsonb_to_recordset(jsonb) setof record"},
      canFail = true)
  public static long toRecords(long json, Heap heap, Document in, Reader reader, Heap out) {
    int array = JsonAccess.require(Sort.ARRAY, "make rows from", in, json, heap);
    reader.rows.start();
    for (int at = in.first(array); at != NONE; at = in.next(at)) {
      reader.rows.add(reader.read(in, at, reader.room), reader.room);
    }
    return reader.rows.finish(out);
  }
}
