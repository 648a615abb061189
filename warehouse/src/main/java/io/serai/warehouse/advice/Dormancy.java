package io.serai.warehouse.advice;

import com.google.common.collect.Lists;
import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Input;
import io.serai.catalog.InputColumn;
import io.serai.catalog.Relation;
import io.serai.catalog.RelationName;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.View;
import io.serai.warehouse.usage.Hit;
import io.serai.warehouse.usage.Use;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** When each relation and column was last used: by a statement, or by way of a view. */
final class Dormancy {
  /** Stands for every column of a relation. */
  private static final int EVERY_COLUMN = -1;

  private final Catalog catalog;
  private final Map<Part, Instant> lastUsed = new HashMap<>();

  private record Part(long relation, int column) {}

  /** Takes the ids of the views that subscribers are following. */
  Dormancy(Catalog catalog, Collection<Hit> hits, Set<Long> followed) {
    this.catalog = catalog;
    for (Hit hit : hits) {
      Use use = hit.use();
      if (use.column() == Use.RELATION && !use.role().equals(Use.QUERY)) {
        useWhole(use.relation(), hit.lastUsed());
      } else {
        use(use.relation(), use.column(), hit.lastUsed());
      }
    }
    followed.forEach(view -> useWhole(view, Instant.MAX));
    catalog.sinks().all().forEach(sink -> useWhole(sink.view(), Instant.MAX));
    Lists.reverse(catalog.views()).forEach(this::passDown);
  }

  /** The columns of a dormant relation are not listed, nor are those of a plain view. */
  List<Dormant> since(Instant cutoff) {
    List<Dormant> dormant = new ArrayList<>();
    for (Relation relation : catalog.relations()) {
      if (relation instanceof RepositoryTable
          || relation instanceof ArchivedTable
          || catalog.vaults().named(relation.schema()) != null) {
        continue;
      }
      Instant time = lastUsed.get(new Part(relation.id(), Use.RELATION));
      if (time == null || time.isBefore(cutoff)) {
        dormant.add(new Dormant(relation, null, time));
      } else if (!(relation instanceof View view) || view.materialized()) {
        for (Attribute column : relation.starred()) {
          Instant last = lastUseOf(relation, column);
          if (column.isStored() && (last == null || last.isBefore(cutoff))) {
            dormant.add(new Dormant(relation, column, last));
          }
        }
      }
    }
    return dormant;
  }

  private @Nullable Instant lastUseOf(Relation relation, Attribute column) {
    Instant own = lastUsed.get(new Part(relation.id(), column.number()));
    Instant all = lastUsed.get(new Part(relation.id(), EVERY_COLUMN));
    return own == null || (all != null && all.isAfter(own)) ? all : own;
  }

  /** A view needs all that its text uses, whichever of its columns are read. */
  private void passDown(View view) {
    Instant time = lastUsed.get(new Part(view.id(), Use.RELATION));
    if (time == null) {
      return;
    }
    for (long input : view.uses()) {
      use(input, Use.RELATION, time);
      if (view.binding() == null) {
        useWhole(input, time);
      }
    }
    for (Input input : view.inputs()) {
      RelationName name = input.names().current();
      Relation relation = catalog.resolve(name.schema(), name.name());
      for (InputColumn needed : input.columns()) {
        if (relation != null && needed.isNeeded()) {
          needed.withOperands().forEach(it -> use(relation, it.names().current(), time));
        }
      }
    }
  }

  private void use(Relation relation, String name, Instant time) {
    Attribute column = relation.named(name);
    if (column != null) {
      use(relation.id(), column.isStored() ? column.number() : EVERY_COLUMN, time);
    }
  }

  private void useWhole(long relation, Instant time) {
    use(relation, Use.RELATION, time);
    use(relation, EVERY_COLUMN, time);
  }

  private void use(long relation, int column, Instant time) {
    lastUsed.merge(new Part(relation, column), time, (a, b) -> a.isAfter(b) ? a : b);
  }
}
