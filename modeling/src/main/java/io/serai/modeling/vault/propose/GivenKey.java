package io.serai.modeling.vault.propose;

import org.jspecify.annotations.Nullable;

/** The option {@code business_keys} names the key. */
final class GivenKey implements Rule {
  @Override
  public @Nullable Identity apply(Candidate table) {
    Wish wish = table.wish(Wish.Topic.BUSINESS_KEYS);
    return wish == null || table.columns(wish).size() < wish.columns().size()
        ? null
        : Identity.hub(table.columns(wish), "the option business_keys names its key");
  }
}
