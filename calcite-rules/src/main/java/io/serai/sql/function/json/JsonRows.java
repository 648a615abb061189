package io.serai.sql.function.json;

import static io.serai.sql.function.json.Document.NONE;

import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.CompositeBuilder;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;

/** Gives the elements of an array, or the members of an object, as rows. */
public final class JsonRows {
  private JsonRows() {}

  /** Collects a call's rows. A column of text holds a string without its quotes. */
  public static final class Collector {
    private final Type columns;
    private final CompositeBuilder rows;
    private final CompositeBuilder row;
    private final Heap room = new Heap();

    public Collector(CallSite site) {
      columns = site.result().element();
      rows = new CompositeBuilder(site.result());
      row = new CompositeBuilder(columns);
    }

    private void add(Document in, int value, Type type, CompositeBuilder to) {
      room.truncate(0);
      long word = type.kind() == Kind.TEXT ? in.text(value, room) : in.json(value, room);
      if (word == Routine.NULL) {
        to.addNull();
      } else {
        to.add(word, room);
      }
    }

    private void addColumn(Document in, int value) {
      add(in, value, columns.member(row.count()), row);
    }

    private void endRow() {
      rows.add(row.finish(room), room);
    }
  }

  @Sql(
      value = {
        "json_array_elements(json) setof (value json)",
        "jsonb_array_elements(jsonb) setof (value jsonb)",
        "json_array_elements_text(json) setof (value text)",
        "jsonb_array_elements_text(jsonb) setof (value text)"
      },
      canFail = true)
  public static long elements(long json, Heap heap, Document in, Collector collector, Heap out) {
    int array = JsonAccess.require(Sort.ARRAY, "extract elements from", in, json, heap);
    collector.rows.start();
    for (int at = in.first(array); at != NONE; at = in.next(at)) {
      collector.row.start();
      collector.addColumn(in, at);
      collector.endRow();
    }
    return collector.rows.finish(out);
  }

  @Sql(
      value = {
        "json_each(json) setof (key text, value json)",
        "jsonb_each(jsonb) setof (key text, value jsonb)",
        "json_each_text(json) setof (key text, value text)",
        "jsonb_each_text(jsonb) setof (key text, value text)"
      },
      canFail = true)
  public static long members(long json, Heap heap, Document in, Collector collector, Heap out) {
    int object = JsonAccess.require(Sort.OBJECT, "extract members from", in, json, heap);
    collector.rows.start();
    for (int key = in.first(object); key != NONE; key = in.nextKey(key)) {
      collector.row.start();
      collector.addColumn(in, key);
      collector.addColumn(in, in.valueOf(key));
      collector.endRow();
    }
    return collector.rows.finish(out);
  }

  @Sql(
      value = {"json_object_keys(json) setof text", "jsonb_object_keys(jsonb) setof text"},
      canFail = true)
  public static long keys(long json, Heap heap, Document in, Collector collector, Heap out) {
    int object = JsonAccess.require(Sort.OBJECT, "extract keys from", in, json, heap);
    collector.rows.start();
    for (int key = in.first(object); key != NONE; key = in.nextKey(key)) {
      collector.add(in, key, Type.TEXT, collector.rows);
    }
    return collector.rows.finish(out);
  }
}
