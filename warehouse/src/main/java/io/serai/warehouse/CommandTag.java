package io.serai.warehouse;

import org.jspecify.annotations.Nullable;

/**
 * What a statement did.
 *
 * @param rows how many rows it returned or changed, for the commands that count them
 */
public record CommandTag(String command, @Nullable Long rows) {
  public static CommandTag of(String command) {
    return new CommandTag(command, null);
  }

  /** The tag as PostgreSQL's protocol spells it, such as {@code INSERT 0 3}. */
  @Override
  public String toString() {
    if (rows == null) {
      return command;
    }
    return command + (command.equals("INSERT") ? " 0 " : " ") + rows;
  }
}
