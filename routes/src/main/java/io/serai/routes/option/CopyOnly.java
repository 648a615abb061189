package io.serai.routes.option;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.source.SourceSettings;
import java.util.Collection;
import java.util.Set;

/**
 * Why a type of source allows no other {@code keep} than 'copy'.
 *
 * @param owner as in "a files source"
 */
public record CopyOnly(String owner, String reason, String remedy) {
  /** The options that can be altered, with {@code keep}, so that ALTER gives the reason too. */
  public static Set<String> withKeep(Collection<String> alterable) {
    return Sets.union(Set.copyOf(alterable), Set.of(Keep.OPTION));
  }

  /** Refuses the other modes, and returns the settings without the option. */
  public SourceSettings check(SourceSettings settings) {
    Keep keep = Keep.of(settings.options());
    if (keep != Keep.COPY) {
      throw SqlState.FEATURE_NOT_SUPPORTED
          .error("keep = '%s' is not supported for %s: %s".formatted(keep, owner, reason))
          .hint(remedy);
    }
    return settings.withOptions(
        Maps.filterKeys(settings.options(), option -> !option.equals(Keep.OPTION)));
  }
}
