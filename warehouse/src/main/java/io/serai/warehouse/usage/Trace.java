package io.serai.warehouse.usage;

import io.serai.core.error.SqlState;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.setting.SettingsState;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is known of the statement that a session is running. Only that session uses it. */
public final class Trace {
  private final Tray tray;
  private boolean isMuted;
  String client = "";
  String text = "";

  /** What stands for the text where runs are counted together. */
  Object likeness = "";

  boolean isMalformed;
  Reads reads = Reads.NOTHING;
  @Nullable CommandTag tag;

  public Trace(Tray tray) {
    this.tray = tray;
  }

  /** Names the application, for as long as {@code application_name} does not. */
  public void identify(String name) {
    client = name;
  }

  /** Records nothing from now on. */
  public void mute() {
    isMuted = true;
  }

  /** Says which statement runs. Work for which this is not said is not recorded. */
  public void runs(String statement) {
    text = statement;
    likeness = statement;
  }

  /** Says that it is one of some statements whose texts differ only in their constants. */
  public void isOneOf(Object statements) {
    likeness = statements;
  }

  /** The statement that runs; empty if there is none. It may hold secrets. */
  public String text() {
    return text;
  }

  /** For a step before a statement runs, which is recorded in its place if it fails. */
  public <T> T onlyIfFailing(String sql, boolean parses, Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException | Error failure) {
      runs(sql);
      isMalformed = parses;
      throw failure;
    }
  }

  public void reads(Supplier<Reads> what) {
    if (tray.isOpen()) {
      reads = what.get();
    }
  }

  public CommandTag completes(CommandTag outcome) {
    tag = outcome;
    return outcome;
  }

  /** Takes over a statement that goes on after this call of its session. */
  public Trace detach() {
    Trace own = new Trace(tray);
    own.isMuted = isMuted;
    own.client = client;
    own.text = text;
    own.likeness = likeness;
    own.reads = reads;
    clear();
    return own;
  }

  /** Records the statement, if there is one. The times are those of {@link System#nanoTime}. */
  public void end(SettingsState settings, long start, long end, SqlState outcome) {
    if (tray.isOpen() && !isMuted && !text.isEmpty() && !reads.isOfStatistics()) {
      tray.add(this, settings, start, end, outcome);
    }
    clear();
  }

  long rows() {
    return tag == null || tag.rows() == null ? 0 : tag.rows();
  }

  private void clear() {
    runs("");
    isMalformed = false;
    reads = Reads.NOTHING;
    tag = null;
  }
}
