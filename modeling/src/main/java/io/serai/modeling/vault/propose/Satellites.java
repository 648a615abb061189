package io.serai.modeling.vault.propose;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Satellite;
import io.serai.core.error.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Maps a table to its hub or link: it gets a tracking satellite, and satellites for its other
 * columns.
 */
record Satellites(Drawing drawing) {
  void map(
      Candidate table, Identity identity, String wanted, long target, List<List<Integer>> keys) {
    Relation source = table.table();
    for (Attribute column : identity.key()) {
      Wish exclusion = table.exclusion(column);
      if (exclusion != null) {
        throw exclusion
            .refusal(
                SqlState.INVALID_PARAMETER_VALUE,
                called(source, column) + " is in its business key")
            .hint("Keep the column, or give the table another key with business_keys.");
      }
    }
    List<Attribute> subKey =
        identity.key().stream()
            .filter(it -> keys.stream().noneMatch(key -> key.contains(it.id())))
            .toList();
    String stem = drawing.names().stem(wanted, Names.TRACKED);
    VaultTable owner = drawing.table(target);
    List<Attribute> namedSubKey = subKey.stream().map(table::renamed).toList();
    String usual = (owner.role() == VaultTable.Role.LINK ? "lsat_" : "sat_") + stem;
    List<Satellite> satellites = new ArrayList<>();
    split(table, identity, usual)
        .forEach(
            (name, columns) -> {
              boolean isUsual = name.equals(usual);
              VaultTable made =
                  drawing
                      .make()
                      .satellite(
                          isUsual ? name : drawing.names().whole(name),
                          owner,
                          namedSubKey,
                          columns.stream().map(table::renamed).toList());
              String reason =
                  isUsual ? "the columns outside the key" : "the option satellites splits it off";
              if (!subKey.isEmpty()) {
                reason +=
                    "; multi-active by " + Candidate.names(subKey) + ", as " + identity.reason();
              }
              drawing.add(made, source.qualifiedName(), reason);
              satellites.add(bind(made, columns, subKey.size()));
            });
    long tracking =
        drawing.add(
            drawing.make().tracking(stem, owner, namedSubKey),
            source.qualifiedName(),
            "when each row came and went");
    boolean isEnforced =
        !source.key().isEmpty() && Candidate.ids(identity.key()).containsAll(source.key());
    drawing.put(
        new Mapping(
            source.id(),
            stem,
            target,
            keys,
            Candidate.ids(subKey),
            isEnforced,
            tracking,
            satellites,
            List.of(),
            Mapping.State.LOADED));
  }

  /** By the satellites' names, the usual one first. None is empty. */
  private static Map<String, List<Attribute>> split(
      Candidate table, Identity identity, String usual) {
    List<Attribute> rest = new ArrayList<>(table.columns());
    rest.removeAll(identity.key());
    Map<String, List<Attribute>> split = new LinkedHashMap<>(Map.of(usual, new ArrayList<>()));
    for (Wish wish : table.wishes(Wish.Topic.SATELLITES)) {
      String name = wish.name().matches("l?sat_.+") ? wish.name() : usual + "_" + wish.name();
      for (Attribute column : table.columns(wish)) {
        if (!rest.remove(column)) {
          String why =
              table.exclusion(column) == null ? " is in another satellite" : " is left out";
          throw wish.refusal(
              SqlState.INVALID_PARAMETER_VALUE,
              called(table.table(), column)
                  + (identity.key().contains(column) ? " is in its business key" : why));
        }
        split.computeIfAbsent(name, unused -> new ArrayList<>()).add(column);
      }
    }
    requireNonNull(split.get(usual)).addAll(rest);
    split.values().removeIf(List::isEmpty);
    return split;
  }

  private static Satellite bind(VaultTable satellite, List<Attribute> columns, int subKey) {
    List<Attribute> payload = satellite.payload();
    return new Satellite(
        satellite.id(),
        IntStream.range(0, columns.size())
            .mapToObj(i -> new Satellite.Field(columns.get(i).id(), payload.get(subKey + i).id()))
            .toList());
  }

  private static String called(Relation table, Attribute column) {
    return "column \"%s\" of table \"%s\"".formatted(column.name(), table.qualifiedName());
  }
}
