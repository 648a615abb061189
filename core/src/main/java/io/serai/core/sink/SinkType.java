package io.serai.core.sink;

import java.util.Map;
import java.util.Set;

/** A kind of sink, as in {@code CREATE SINK … TYPE name}. Found by the service loader. */
public interface SinkType {
  String name();

  /** The options that follow from names. They are stored, so a later rename moves no target. */
  default Map<String, String> defaults(String sink, String view) {
    return Map.of();
  }

  /** The options that hold for the statement that gives them, and are not stored. */
  default Set<String> passingOptions() {
    return Set.of();
  }

  /**
   * The options that list columns of the view. They follow renames, so the connector gets them from
   * {@link SinkSettings#columnNumbers}. A Startable's own are their defaults.
   */
  default Set<String> columnOptions() {
    return Set.of();
  }

  /** An option's value as it may be shown, with any secret in it masked. */
  String redact(String option, String value);

  /** Checks the options' names and forms, and makes a connector that has not connected yet. */
  SinkConnector connector(SinkSettings settings);
}
