package io.serai.server.protocol;

import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.Session;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the messages that a server sends. They wait in a buffer until it is full or flushed. */
final class Replies {
  private static final String STALE_STATEMENT = "cached plan must not change result type";

  /** The messages that have no fields. */
  enum Signal {
    PARSE_COMPLETE('1'),
    BIND_COMPLETE('2'),
    CLOSE_COMPLETE('3'),
    COPY_DONE('c'),
    EMPTY_QUERY('I'),
    NO_DATA('n'),
    PORTAL_SUSPENDED('s');

    private final char type;

    Signal(char type) {
      this.type = type;
    }
  }

  private final Wire wire;
  private final MessageBuffer out = new MessageBuffer();
  private Map<String, String> reported = Map.of();
  private RowDescription lastDescription = RowDescription.of(List.of(), Formats.ALL_TEXT);

  Replies(Wire wire) {
    this.wire = wire;
  }

  MessageBuffer buffer() {
    return out;
  }

  void signal(Signal signal) {
    out.begin(signal.type).end();
  }

  void complete(CommandTag tag) {
    out.begin('C').string(tag.toString()).end();
  }

  void describeParameters(List<Type> types) {
    out.begin('t').smallInteger(types.size());
    types.forEach(type -> out.integer(type.oid()));
    out.end();
  }

  void describeRows(@Nullable List<ResultColumn> columns, Formats formats) {
    if (columns == null) {
      signal(Signal.NO_DATA);
      return;
    }
    // Most clients ask again at each run of a statement.
    if (!lastDescription.isOf(columns, formats)) {
      lastDescription = RowDescription.of(columns, formats);
    }
    out.begin('T').bytes(lastDescription.body()).end();
  }

  /** Says that the rows of a COPY are to follow, from the client or to it. */
  void beginCopy(char type, boolean binary, int columns) {
    int format = binary ? 1 : 0;
    out.begin(type).character(format).smallInteger(columns);
    for (int i = 0; i < columns; i++) {
      out.smallInteger(format);
    }
    out.end();
  }

  /** Reports the settings that have changed, and hands the turn to the client. */
  void ready(Session session) {
    Map<String, String> settings = session.reportedSettings();
    if (!settings.equals(reported)) {
      settings.forEach(
          (name, value) -> {
            if (!value.equals(reported.get(name))) {
              out.begin('S').string(name).string(value).end();
            }
          });
    }
    reported = settings;
    char status =
        switch (session.transactionStatus()) {
          case IDLE -> 'I';
          case IN_BLOCK -> 'T';
          case FAILED -> 'E';
        };
    out.begin('Z').character(status).end();
    flush();
  }

  void notice(Problem notice) {
    report('N', notice.state() == SqlState.SUCCESSFUL_COMPLETION ? "NOTICE" : "WARNING", notice);
  }

  void error(Problem error) {
    report('E', "ERROR", error);
  }

  void fatal(Problem error) {
    report('E', "FATAL", error);
  }

  void flushIfFull() {
    if (out.isFull()) {
      flush();
    }
  }

  void flush() {
    if (out.heap().size() == 0) {
      return;
    }
    try {
      wire.write(out.heap().bytes(), out.heap().size());
    } finally {
      out.clear();
    }
  }

  private void report(char type, String severity, Problem problem) {
    out.begin(type);
    field('S', severity);
    field('V', severity);
    field('C', problem.state().code());
    field('M', problem.message());
    field('D', problem.detail());
    field('H', problem.hint());
    field('P', problem.position() > 0 ? Integer.toString(problem.position()) : null);
    field('W', problem.context());
    // Drivers prepare a stale statement again by themselves when they see this routine's name.
    field('R', problem.message().equals(STALE_STATEMENT) ? "RevalidateCachedQuery" : null);
    out.character(0).end();
    flush();
  }

  private void field(char code, @Nullable String value) {
    if (value != null) {
      out.character(code).string(value);
    }
  }
}
