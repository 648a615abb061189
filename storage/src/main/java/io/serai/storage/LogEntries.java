package io.serai.storage;

import io.serai.core.table.Edit;
import io.serai.core.table.Layout;
import io.serai.storage.encoding.EditFormat;
import io.serai.storage.encoding.Input;
import io.serai.storage.encoding.LayoutFormat;
import io.serai.storage.encoding.Output;
import io.serai.storage.log.LogWriter;
import io.serai.storage.table.TableImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The steps of a commit as entries of the log, and their replay. */
final class LogEntries {
  private static final int CREATE_TABLE = 1;
  private static final int DROP_TABLE = 2;
  private static final int EDIT = 3;
  private static final int PUT_FACT = 4;
  private static final int REMOVE_FACT = 5;
  private static final int FINISH = 6;
  private static final int LOAD_TABLE = 7;

  private final LogWriter log;
  private final EditFormat edits = new EditFormat();

  LogEntries(LogWriter log) {
    this.log = log;
  }

  static void replay(Input in, WorkingSet target) throws IOException {
    while (in.hasMore()) {
      int kind = in.getByte();
      switch (kind) {
        case CREATE_TABLE -> target.createTable(in.getLong(), LayoutFormat.read(in));
        case LOAD_TABLE -> target.loadTable(in.getLong(), Manifest.readTable(in));
        case DROP_TABLE -> target.dropTable(in.getLong());
        case EDIT -> target.apply(EditFormat.read(in, id -> target.existing(id).layout().types()));
        case PUT_FACT -> target.putFact(in.getString(), in.getString());
        case REMOVE_FACT -> target.removeFact(in.getString());
        case FINISH -> target.settle(in.getLong());
        default -> throw new IllegalStateException("unknown kind of log entry: " + kind);
      }
    }
  }

  void createTable(long id, Layout layout) throws IOException {
    Output out = begin(CREATE_TABLE);
    out.putLong(id);
    LayoutFormat.write(out, layout);
    log.endEntry();
  }

  void loadTable(long id, TableImage image) throws IOException {
    Output out = begin(LOAD_TABLE);
    out.putLong(id);
    Manifest.writeTable(out, image);
    log.endEntry();
  }

  void dropTable(long id) throws IOException {
    begin(DROP_TABLE).putLong(id);
    log.endEntry();
  }

  /** Takes the edit's bytes too, if it has been encoded before. */
  void apply(Edit edit, @Nullable ByteBuffer encoded) throws IOException {
    if (encoded == null) {
      edits.write(begin(EDIT), edit);
    } else {
      begin(EDIT).put(encoded);
    }
    log.endEntry();
  }

  void putFact(String name, String value) throws IOException {
    Output out = begin(PUT_FACT);
    out.putString(name);
    out.putString(value);
    log.endEntry();
  }

  void removeFact(String name) throws IOException {
    begin(REMOVE_FACT).putString(name);
    log.endEntry();
  }

  /** Ends the commit, and returns once it is durable. */
  void finish(long timestamp) throws IOException {
    begin(FINISH).putLong(timestamp);
    log.commit();
  }

  private Output begin(int kind) {
    Output out = log.entry();
    out.putByte(kind);
    return out;
  }
}
