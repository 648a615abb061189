package io.serai.core.source;

import java.util.Set;

/** A kind of source, as in {@code CREATE SOURCE … TYPE name}. Found by the service loader. */
public interface SourceType {
  String name();

  /** The options that {@code ALTER SOURCE … SET} may change. */
  Set<String> alterableOptions();

  /** An option's value as it may be shown, with any secret in it masked. */
  String redact(String option, String value);

  /** Checks the options' names and forms, and makes a connector that has not connected yet. */
  Connector connector(SourceSettings settings);
}
