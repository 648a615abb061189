package io.serai.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A person's word on which codes of one column stand for which of another. */
public record DomainMap(
    @Nullable String description, Referent from, Referent to, List<Pair> pairs) {
  /** Two codes as text, and perhaps why the one becomes the other. */
  public record Pair(String from, @Nullable String to, @Nullable String resolution) {}

  public DomainMap {
    pairs = List.copyOf(pairs);
  }
}
