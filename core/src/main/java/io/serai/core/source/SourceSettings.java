package io.serai.core.source;

import java.util.Map;

/**
 * What a connector is made from.
 *
 * @param name the source's name, for messages
 * @param identity lower-case letters, digits and underscores that no other source of any warehouse
 *     has, to name what is installed at the source; a rename leaves it alone
 * @param token a secret of this source's own, which is never shown
 * @param options the user's options, with every {@code {{env:NAME}}} resolved
 */
public record SourceSettings(
    String name, String identity, String token, Map<String, String> options) {
  @Override
  public String toString() {
    return "source " + name;
  }
}
