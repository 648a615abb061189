package io.serai.core.source;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.fence.Term;
import java.nio.file.Path;
import java.util.Map;

/**
 * What a connector is made from.
 *
 * @param name the source's name, for messages
 * @param identity lower-case letters, digits and underscores that no other source of any warehouse
 *     has, to name what is installed at the source; a rename leaves it alone
 * @param token a secret of this source's own, which is never shown
 * @param options the user's options, with every {@code {{env:NAME}}} resolved
 * @param folder the warehouse's data folder
 * @param term that of the warehouse which runs the connector
 */
public record SourceSettings(
    String name,
    String identity,
    String token,
    Map<String, String> options,
    Path folder,
    Term term) {
  /** The same source with other options. */
  public SourceSettings withOptions(Map<String, String> others) {
    return new SourceSettings(name, identity, token, others, folder, term);
  }

  /** An error that names the source. */
  public SeraiException error(SqlState state, String what) {
    return state.error("source \"" + name + "\" " + what);
  }

  @Override
  public String toString() {
    return "source " + name;
  }
}
