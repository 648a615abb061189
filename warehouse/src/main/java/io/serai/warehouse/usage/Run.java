package io.serai.warehouse.usage;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Redaction;
import io.serai.warehouse.setting.SettingsState;
import org.jspecify.annotations.Nullable;

/** One run of a statement, or several alike, on the way to the statistics. */
final class Run {
  final Key key;
  final String text;
  final boolean isMalformed;
  final @Nullable String command;
  final long start;
  long end;
  long calls;
  long nanos;
  long rows;

  /**
   * What runs must share to be counted together. Its parts are compared by identity, which is quick
   * and finds the runs of one cached statement.
   */
  @SuppressWarnings("ReferenceEquality")
  record Key(Object text, Reads reads, SettingsState settings, String client, SqlState outcome) {
    boolean fits(Trace trace, SettingsState now, SqlState state) {
      return text == trace.likeness
          && reads == trace.reads
          && settings == now
          && outcome == state
          && client == trace.client;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && text == that.text
          && reads == that.reads
          && settings == that.settings
          && outcome == that.outcome
          && client.equals(that.client);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(text) * 31
          + (System.identityHashCode(settings) ^ System.identityHashCode(reads));
    }
  }

  /** One that is counted with its like keeps the text of the first. */
  Run(Trace trace, SettingsState settings, long start, SqlState outcome, boolean isCounted) {
    String whole = trace.text;
    this.text = whole.length() > Redaction.LIMIT ? whole.substring(0, Redaction.LIMIT + 1) : whole;
    boolean isOfMany = isCounted && !(trace.likeness instanceof String);
    this.key =
        new Key(isOfMany ? trace.likeness : text, trace.reads, settings, trace.client, outcome);
    this.isMalformed = trace.isMalformed;
    this.command = trace.tag == null ? null : trace.tag.command();
    this.start = start;
  }

  void count(long from, long to, long rowCount) {
    end = to;
    calls++;
    nanos += to - from;
    rows += rowCount;
  }

  /** About how many bytes it holds on to. */
  int weight() {
    return 160 + text.length() + 32 * key.reads().uses().size();
  }
}
