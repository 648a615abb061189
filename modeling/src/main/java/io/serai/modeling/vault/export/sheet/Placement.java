package io.serai.modeling.vault.export.sheet;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Attribute;
import io.serai.catalog.Relation;
import io.serai.catalog.VaultTable;
import io.serai.catalog.vault.Blueprint;
import io.serai.catalog.vault.Mapping;
import io.serai.catalog.vault.Reference;
import io.serai.catalog.vault.Satellite;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a model puts one column of a source table, or the columns of one foreign key.
 *
 * @param position its place in its key or its satellite, from 1; else 0
 * @param table the name of a table of the vault; empty if it is left out
 * @param column its name there; empty if it only goes into a hash key
 */
record Placement(Role role, List<Attribute> columns, int position, String table, String column) {
  /** One for each column in the table's order, and then one for each foreign key's link. */
  static List<Placement> of(Relation source, Mapping mapping, Blueprint blueprint) {
    Map<Integer, Placement> byId = new HashMap<>();
    Placer placer =
        (role, id, position, table, column) ->
            source.columns().stream()
                .filter(it -> it.id() == id)
                .forEach(
                    it -> byId.put(id, new Placement(role, List.of(it), position, table, column)));
    keys(mapping, blueprint, placer);
    for (Satellite satellite : mapping.satellites()) {
      VaultTable table = blueprint.table(satellite.table());
      int position = 0;
      for (Satellite.Field field : satellite.fields()) {
        String name = table.column(field.column()).name();
        placer.put(Role.ATTRIBUTE, field.source(), ++position, table.name(), name);
      }
    }
    List<Placement> all = new ArrayList<>();
    for (Attribute column : source.columns()) {
      if (byId.containsKey(column.id())) {
        all.add(byId.get(column.id()));
      } else if (column.isStored() && source.isStarred(column)) {
        all.add(new Placement(Role.LEFT_OUT, List.of(column), 0, "", ""));
      }
    }
    for (Reference reference : mapping.references()) {
      List<Attribute> columns =
          source.columns().stream().filter(it -> reference.columns().contains(it.id())).toList();
      if (!reference.foreignKey().isEmpty() && !columns.isEmpty()) {
        all.add(new Placement(Role.LINK, columns, 0, blueprint.table(reference.link()).name(), ""));
      }
    }
    return all;
  }

  private interface Placer {
    void put(Role role, int id, int position, String table, String column);
  }

  private static void keys(Mapping mapping, Blueprint blueprint, Placer placer) {
    VaultTable target = blueprint.table(mapping.target());
    Role role = mapping.subKey().isEmpty() ? Role.BUSINESS_KEY : Role.PARENT_KEY;
    if (target.role() == VaultTable.Role.LINK) {
      role = Role.LINK_KEY;
    }
    int position = 0;
    for (int id : mapping.keys().stream().flatMap(List::stream).toList()) {
      if (role == Role.BUSINESS_KEY) {
        String name = target.payload().get(position).name();
        placer.put(role, id, ++position, target.name(), name);
      } else {
        placer.put(role, id, 0, target.name(), "");
      }
    }
    List<Attribute> subKey = blueprint.table(mapping.tracking()).payload();
    for (int i = 0; i < mapping.subKey().size(); i++) {
      placer.put(Role.SUB_KEY, mapping.subKey().get(i), 0, target.name(), subKey.get(i).name());
    }
  }

  /** As the sheet lists them. */
  static String names(Collection<Attribute> columns) {
    return columns.stream().map(Attribute::name).collect(joining(", "));
  }
}
