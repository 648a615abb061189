package io.serai.warehouse.statement;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.syntax.ClientStatement.Flag;
import java.util.Locale;

/** Reads the values of a statement's options. */
public final class Flags {
  private Flags() {}

  /** An option with no value is on. */
  public static boolean isOn(Flag option) {
    String value = option.value() == null && option.columns().isEmpty() ? "on" : text(option);
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true", "on", "1" -> true;
      case "false", "off", "0" -> false;
      default -> throw malformed(option, option.name() + " requires a Boolean value");
    };
  }

  public static String text(Flag option) {
    if (option.value() == null) {
      throw malformed(option, option.name() + " requires a parameter");
    }
    return option.value();
  }

  public static SeraiException unknown(Flag option) {
    return malformed(option, "option \"" + option.name() + "\" not recognized");
  }

  private static SeraiException malformed(Flag option, String message) {
    return SqlState.SYNTAX_ERROR.error(message).at(option.name().position());
  }
}
