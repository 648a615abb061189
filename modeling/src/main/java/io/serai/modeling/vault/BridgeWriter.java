package io.serai.modeling.vault;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.VaultTable;
import io.serai.core.type.Type;
import io.serai.modeling.vault.Subject.Field;
import io.serai.modeling.vault.VaultViews.Definition;
import io.serai.modeling.vault.VaultViews.Purpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Writes the view that leads a link to its parents' own hubs, where its foreign keys hold something
 * other than their business keys. A period of it lies within one of the link, and one of each
 * same-as link.
 *
 * @param sameAs the same-as links, by the id of the hub that foreign keys lead to
 */
record BridgeWriter(Subject link, Map<Long, Subject> sameAs) {
  boolean isNeeded() {
    return link.hubs().stream().anyMatch(this::isIndirect);
  }

  Definition bridge() {
    StringBuilder from = new StringBuilder(periods(link, "t", "o"));
    List<VaultTable> uses = new ArrayList<>(List.of(link.owner(), link.tracking()));
    List<String> periods = new ArrayList<>(List.of("t"));
    List<Field> ends = new ArrayList<>();
    for (int end = 0; end < link.hubs().size(); end++) {
      VaultTable hub = link.hubs().get(end);
      Field held = Field.of("o", link.owner().payload().get(end));
      if (!isIndirect(hub)) {
        ends.add(held);
        continue;
      }
      Subject same = requireNonNull(sameAs.get(hub.id()));
      List<Attribute> keys = same.owner().payload();
      String alias = "o" + end;
      from.append(
          "\nJOIN (%s) ON %s = %s"
              .formatted(
                  periods(same, "t" + end, alias), Field.of(alias, keys.get(1)).sql(), held.sql()));
      uses.addAll(List.of(same.owner(), same.tracking()));
      periods.add("t" + end);
      // An end that is named for its role keeps that name.
      boolean isNamedForHub = held.name().equals(hub.column(VaultTable.HASH_KEY).name());
      Field own = Field.of(alias, keys.get(0));
      ends.add(isNamedForHub ? own : own.named(held.name()));
    }
    Field start = bound("greatest", "valid_from", periods);
    Field finish = bound("least", "valid_to", periods);
    from.append("\nWHERE ").append(start.sql()).append(" < ").append(finish.sql());
    return new ViewWriter(link, List.of())
        .definition(
            Purpose.BRIDGE,
            List.of(),
            ends,
            ViewWriter.period(start, finish),
            from.toString(),
            uses);
  }

  private boolean isIndirect(VaultTable hub) {
    Subject same = sameAs.get(hub.id());
    return same != null && same.owner().id() != link.owner().id();
  }

  private static String periods(Subject subject, String alias, String linkAlias) {
    Field hashKey = Field.of(alias, subject.tracking().column(VaultTable.HASH_KEY));
    return new ViewWriter(subject, List.of()).periods()
        + " AS "
        + alias
        + ViewWriter.join(subject.owner(), linkAlias, hashKey);
  }

  private static Field bound(String function, String column, List<String> periods) {
    String all = periods.stream().map(it -> it + "." + column).collect(joining(", "));
    return new Field(column, Type.TIMESTAMPTZ, function + "(" + all + ")", column);
  }
}
