package io.serai.catalog;

import io.serai.core.remote.Keep;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A system whose tables the warehouse mirrors, in a schema of the same name.
 *
 * @param options as the user gave them, with any {@code {{env:NAME}}} unresolved
 * @param identity names what is installed at the source
 * @param token a secret that the source and the warehouse share
 */
public record Source(
    long id,
    String name,
    String type,
    Map<String, String> options,
    String identity,
    String token,
    Phase phase) {

  /** What the warehouse means to do with a source, as opposed to how the link to it is doing. */
  public enum Phase {
    /** Recorded before anything is installed, so that a crash leaves nothing unaccounted for. */
    ATTACHING,
    ACTIVE,
    PAUSED,
    /** Recorded before anything is removed, so that a source half taken apart is never run. */
    DETACHING
  }

  public Source {
    options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
  }

  public Keep keep() {
    return Keep.of(options);
  }

  public Source withName(String newName) {
    return new Source(id, newName, type, options, identity, token, phase);
  }

  public Source withOptions(Map<String, String> newOptions) {
    return new Source(id, name, type, newOptions, identity, token, phase);
  }

  public Source withPhase(Phase newPhase) {
    return new Source(id, name, type, options, identity, token, newPhase);
  }

  @Override
  public String toString() {
    return "source " + name;
  }
}
