package io.serai.maintenance.window;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.sort.RowSender;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.WindowNode;
import java.util.ArrayList;
import java.util.List;

/** Sends each node's row with its results, and remembers them until they are taken back. */
final class Results {
  /** How many copies the output holds. */
  private static final int COPIES = 0;

  /** The row's error, as an index of {@link #problems} plus one. */
  private static final int PROBLEM = 1;

  private static final String DATA_EXCEPTIONS = "22";

  private final Calls calls;
  private final Cursor cursor;
  private final OperatorContext context;
  private final Records nodes;
  private final int slot;
  private final int inputWidth;
  private final Records sent;
  private final Batch fresh;
  private final RowSender out;

  /** There are only a few, since their messages name no value. */
  private final List<Problem> problems = new ArrayList<>();

  /** Takes one slot of each node. */
  Results(WindowNode plan, Calls calls, Cursor cursor, int slot, OperatorContext context) {
    List<Type> types = plan.types();
    this.calls = calls;
    this.cursor = cursor;
    this.context = context;
    this.nodes = cursor.records();
    this.slot = slot;
    this.inputWidth = types.size() - calls.size();
    this.fresh = Batch.of(types.subList(inputWidth, types.size()));
    this.sent = context.state().records(fresh.types(), PROBLEM + 1);
    this.out = new RowSender(types, context.output());
  }

  /** How many copies of a node's row the output holds. */
  long copies(int node) {
    int id = idOf(node);
    return id == NONE ? 0 : sent.slot(id, COPIES);
  }

  /** Whether a call gives the current row the result that was sent, and no error. */
  boolean isUnchanged(int call) {
    int id = idOf(cursor.node());
    Column result = fresh.column(call);
    result.clear();
    if (compute(call) != 0 || sent.slot(id, PROBLEM) != 0) {
      return false;
    }
    sent.appendTo(id, call, result);
    return result.same(0, result, 1);
  }

  /** Brings the output in line for the current row. */
  void update() {
    int node = cursor.node();
    fresh.clear();
    int problem = 0;
    for (int call = 0; call < calls.size(); call++) {
      int own = compute(call);
      problem = problem == 0 ? own : problem;
    }
    long copies = cursor.rows().weight(node);
    int id = idOf(node);
    if (id != NONE && sent.slot(id, PROBLEM) == problem && sent.same(id, fresh.columns(), 0)) {
      send(node, problem, copies - sent.slot(id, COPIES));
      sent.setSlot(id, COPIES, copies);
      return;
    }
    takeBack(node);
    send(node, problem, copies);
    if (!context.isInsertOnly()) {
      id = sent.add(fresh.columns(), 0);
      sent.setSlot(id, COPIES, copies);
      sent.setSlot(id, PROBLEM, problem);
      nodes.setSlot(node, slot, id);
    }
  }

  /** Takes a node's row out of the output, if it is there. */
  void takeBack(int node) {
    int id = idOf(node);
    if (id != NONE) {
      out.append(nodes, node, 0, inputWidth);
      out.append(sent, id, inputWidth, inputWidth + calls.size());
      endRow((int) sent.slot(id, PROBLEM), -sent.slot(id, COPIES));
      sent.free(id);
      nodes.setSlot(node, slot, NONE);
    }
  }

  void flush() {
    out.flush();
  }

  /** A result that cannot be had is NULL. Returns its problem, or zero. */
  private int compute(int call) {
    Column result = fresh.column(call);
    try {
      calls.get(call).appendResult(result);
      return 0;
    } catch (SeraiException failure) {
      if (!isCausedByValues(failure.state())) {
        throw failure;
      }
      result.appendNull();
      if (!problems.contains(failure.problem())) {
        problems.add(failure.problem());
      }
      return problems.indexOf(failure.problem()) + 1;
    }
  }

  /** As opposed to a cancellation, or to memory running out. */
  private static boolean isCausedByValues(SqlState state) {
    return state.code().startsWith(DATA_EXCEPTIONS) || state == SqlState.PROGRAM_LIMIT_EXCEEDED;
  }

  private void send(int node, int problem, long copies) {
    if (copies != 0) {
      out.append(nodes, node, 0, inputWidth);
      for (int call = 0; call < calls.size(); call++) {
        out.batch().column(inputWidth + call).append(fresh.column(call), 0);
      }
      endRow(problem, copies);
    }
  }

  private void endRow(int problem, long copies) {
    if (problem != 0) {
      context.errors().add(problems.get(problem - 1), copies);
    }
    out.endRow(copies);
  }

  private int idOf(int node) {
    return (int) nodes.slot(node, slot);
  }
}
