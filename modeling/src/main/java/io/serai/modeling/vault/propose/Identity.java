package io.serai.modeling.vault.propose;

import io.serai.catalog.Attribute;
import java.util.List;

/**
 * What a table's rows are in the vault, and what tells them apart.
 *
 * @param parents the foreign keys within the key that lead to a child's hub, or to a link's
 * @param isGuess whether the key rests on no constraint and no option
 */
record Identity(
    Form form, List<Attribute> key, List<Relationship> parents, String reason, boolean isGuess) {
  enum Form {
    HUB,
    /** Several rows for each member of the parent's hub. */
    CHILD,
    LINK
  }

  static Identity hub(List<Attribute> key, String reason) {
    return new Identity(Form.HUB, key, List.of(), reason, false);
  }

  static Identity guess(List<Attribute> key, String reason) {
    return new Identity(Form.HUB, key, List.of(), reason, true);
  }
}
