package io.serai.warehouse.subscribe;

import static java.util.Objects.requireNonNull;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.ClientStatement;
import io.serai.warehouse.statement.Flags;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The WITH clause of SUBSCRIBE.
 *
 * @param snapshot whether to begin with the view's rows
 * @param progress whether a row of weight 0 follows each timestamp
 * @param follow false to end once there are no more changes for now
 * @param maxBacklog by how many bytes the subscriber may fall behind
 */
record SubscribeOptions(boolean snapshot, boolean progress, boolean follow, long maxBacklog) {
  private static final long DEFAULT_BACKLOG = 64 << 20;
  private static final Pattern SIZE = Pattern.compile("(\\d{1,9}) ?(kB|MB|GB)");
  private static final Map<String, Integer> UNIT_BITS = Map.of("kB", 10, "MB", 20, "GB", 30);

  static SubscribeOptions of(ClientStatement.Subscribe subscribe) {
    boolean snapshot = subscribe.after() == null;
    boolean progress = false;
    boolean follow = true;
    long maxBacklog = DEFAULT_BACKLOG;
    for (ClientStatement.Flag option : subscribe.options()) {
      switch (option.name().text()) {
        case "snapshot" -> snapshot = Flags.isOn(option);
        case "progress" -> progress = Flags.isOn(option);
        case "follow" -> follow = Flags.isOn(option);
        case "max_backlog" -> maxBacklog = size(option);
        default ->
            throw Flags.unknown(option)
                .hint("The options are snapshot, progress, follow and max_backlog.");
      }
    }
    if (snapshot && subscribe.after() != null) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("a subscription that resumes has no snapshot")
          .hint("Leave out either AFTER or the option snapshot.");
    }
    return new SubscribeOptions(snapshot, progress, follow, maxBacklog);
  }

  private static long size(ClientStatement.Flag option) {
    Matcher size = SIZE.matcher(Flags.text(option));
    if (!size.matches()) {
      throw SqlState.INVALID_PARAMETER_VALUE
          .error("invalid value for " + option.name() + ": \"" + option.value() + "\"")
          .hint("Give a size in kB, MB or GB, as in '256MB'.")
          .at(option.name().position());
    }
    return Long.parseLong(size.group(1)) << requireNonNull(UNIT_BITS.get(size.group(2)));
  }
}
