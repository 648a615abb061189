package io.serai.sql.function.jsonpath;

import io.serai.core.value.Jsonb;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** An expression of the SQL/JSON path language, which gives a sequence of items. */
interface Path {
  /** Sends the items until the sink returns false, and returns whether it wants more. */
  boolean send(Evaluation run, Predicate<Jsonb> sink);

  /** What follows an expression, such as {@code .key}, and is applied to each of its items. */
  interface Step {
    boolean send(Jsonb item, Evaluation run, Predicate<Jsonb> sink);
  }

  /** A condition. As an expression it gives one item, which is JSON's null for unknown. */
  interface Test extends Path {
    Truth test(Evaluation run);

    @Override
    default boolean send(Evaluation run, Predicate<Jsonb> sink) {
      Truth truth = test(run);
      return sink.test(
          truth == Truth.UNKNOWN ? new Jsonb.Null() : new Jsonb.Bool(truth == Truth.TRUE));
    }
  }

  /** The three values of a condition. */
  enum Truth {
    FALSE,
    UNKNOWN,
    TRUE;

    static Truth of(boolean holds) {
      return holds ? TRUE : FALSE;
    }

    Truth not() {
      return this == UNKNOWN ? this : of(this == FALSE);
    }
  }

  default Path then(Step step) {
    return (run, sink) -> send(run, item -> run.count() && step.send(item, run, sink));
  }

  /** All the items, in which lax mode takes an array for its elements. */
  default List<Jsonb> unwrapped(Evaluation run) {
    List<Jsonb> items = new ArrayList<>();
    send(run, item -> run.unwrap(item, items::add));
    return items;
  }
}
